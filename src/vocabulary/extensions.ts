/** What a file holds, by its extension. */
export const EXTENSIONS = {
  /** A programming language, as against the data and scripts that any project has. */
  source: `ts tsx js jsx mjs cjs mts cts vue svelte astro py rb go rs java kt kts scala swift m mm c h
    cc cpp cxx hpp cs fs php lua dart ex exs erl hs clj zig`,
  /** No program, but code is generated from it or refers to names in it. */
  declarations: `sql prisma proto graphql gql sh bash ps1 html twig erb heex razor cshtml xaml tf toml
    yaml yml css scss arb gd sol r jl`,
  prose: 'md mdx markdown rst adoc txt',
  /** What people add to a report. */
  attachment: 'png jpg jpeg gif webp svg pdf mp4 mov webm log har',
  other: `htm sass less pyi ipynb groovy gradle csproj vb pl ml nim zsh bat cmd hcl json jsonc ini cfg
    conf xml properties plist csv tex hbs ejs pug njk jinja j2 tmpl tpl liquid haml cmake mk nix example`,
};

/** The names that a code block may have for a language, where they are not its extension. */
export const LANGUAGE_TAGS = new Map(
  Object.entries({
    ...{ javascript: 'js', typescript: 'ts', python: 'py', python3: 'py', golang: 'go' },
    ...{ rust: 'rs', csharp: 'cs', 'c#': 'cs', kotlin: 'kt', ruby: 'rb', 'c++': 'cpp' },
    ...{ elixir: 'ex', erlang: 'erl', haskell: 'hs', clojure: 'clj', fsharp: 'fs' },
    ...{ bash: 'sh', shell: 'sh', jsonc: 'json', markdown: 'md', yaml: 'yml' },
  }),
);
