/** Stands for the class around a code block that shows only some of its members or statements. */
export const ENCLOSING = '__Enclosing';

/** Stands, as a member, for what a list or a map holds. */
export const ITEM = '[]';

/** Stands, as a member, for what runs when a value is called. */
export const CALL = `${ITEM}()`;

/** Stands, as a module, for the fixtures that pytest passes to a test. */
export const FIXTURES = 'pytest fixtures';

/** What stands in the brackets of `Page<Cart>`. Null for one that cannot be followed. */
export type TypeArguments = (CodeReference | null)[];

/** An expression or a type, as far as it can be followed without a compiler. */
export type CodeReference =
  | { kind: 'name'; name: string; typeArguments?: TypeArguments }
  | { kind: 'module'; specifier: string }
  | { kind: 'member'; of: CodeReference; name: string; typeArguments?: TypeArguments }
  /** One of the generic type that it is written in. */
  | { kind: 'typeParameter'; index: number }
  /** A value of that type. */
  | { kind: 'instance'; of: CodeReference }
  /** What calling or constructing it gives. */
  | { kind: 'result'; of: CodeReference; isAwaited: boolean; count?: number }
  | { kind: 'parameter'; of: CodeReference; index: number }
  /** An object or a type that is written in place. It goes by the name of its `holder`. */
  | { kind: 'inline'; shape: TypeShape; holder?: Pick<Definition, 'name' | 'line' | 'lastLine'> };

export interface TypeShape {
  members: Definition[];
  /** Where it gets more members from. Null for a source that cannot be followed. */
  bases: (CodeReference | null)[];
  /** It uses what the classes that it is mixed into have, and gives them only its own members. */
  isMixin?: boolean;
  /** It is one of its bases, and nothing says which. */
  isUnion?: boolean;
  /** It is all of its bases at once, so none hides another's member. */
  isIntersection?: boolean;
}

export type Literal = 'string' | 'number' | 'boolean' | 'object' | 'array';

export interface Parameter {
  name: string;
  isOptional: boolean;
  isKeywordOnly?: boolean;
  type?: CodeReference | null;
  /** Set if its type is just that. */
  takes?: Literal;
}

export interface Signature {
  /** Without the receiver. */
  parameters: Parameter[];
  /** A call through the type, as `Cart::total(&cart)`, passes the receiver first. */
  hasReceiver?: boolean;
  isVariadic: boolean;
  takesAnyKeyword?: boolean;
}

export interface Definition {
  name: string;
  kind: 'function' | 'type' | 'value';
  line: number;
  lastLine: number;
  /** The type that it belongs to, where it is written outside that type. */
  owner?: string;
  /** Other modules cannot import it. */
  isPrivate?: boolean;
  /** Of a function, or of a type's constructor. */
  signature?: Signature;
  isAsync?: boolean;
  /** How many arguments it takes, where that tells it from its overloads. */
  arity?: number;
  /** It gives a member to another type, wherever it is written. */
  isExtension?: boolean;
  /** It is a type without a name, and goes by that of the function that returns it. */
  isResult?: boolean;
  /** What a value is, a function returns, or an alias stands for. */
  value?: CodeReference | null;
  /** That is not written in its head, but taken from elsewhere by its body. */
  isInferred?: boolean;
  /** The method returns what it is called on, which may be of a subtype. */
  givesReceiver?: boolean;
  shape?: TypeShape;
}

export interface Import {
  line: number;
  reference: CodeReference;
  /** The name that it gets: `*` for all the names of a module, null for none. */
  as: string | null;
  /** Who sees that name: this file, those that import it, or both. */
  reach: 'file' | 'importers' | 'both';
  /** The code goes on without it. */
  isOptional?: boolean;
  /** Only a type checker reads it, so its package need not be installed. */
  isForTypes?: boolean;
  /** Of its importers, only the modules below its own see it. */
  isPrivate?: boolean;
}

export interface Arguments {
  /** Of the positional ones. Null if some are spread or left out. */
  count: number | null;
  keywords: string[];
  /** By position, for those that are written out. */
  literals?: (Literal | undefined)[];
}

export interface Use {
  line: number;
  /** With each local variable replaced by what it holds. */
  reference: CodeReference;
  /** A `key` is that of an object or struct literal. */
  role: 'member' | 'prop' | 'key' | 'call' | 'fixture';
  arguments?: Arguments;
}

/** What a file or a code block declares and imports. */
export interface Source {
  definitions: Definition[];
  imports: Import[];
  /** Names that it may declare in a way that was not read, such as in a macro or a syntax error. */
  doubtful: ReadonlySet<string> | 'any';
  /** The line of the first statement that was left out because it is nested too deeply. */
  tooDeepAt?: number;
}

/** The names that a file declares for others to import. */
export function exportedNames({ definitions }: Source): string[] {
  return definitions.filter((it) => !it.isPrivate && !it.owner).map(({ name }) => name);
}

export interface SourceWithUses extends Source {
  uses: Use[];
  /** The names of its variables and parameters, at any depth. */
  locals: ReadonlySet<string>;
}

export function named(name: string): CodeReference {
  return { kind: 'name', name };
}

export function moduleAt(specifier: string): CodeReference {
  return { kind: 'module', specifier };
}

export function memberOf(of: CodeReference | null, name: string | undefined): CodeReference | null {
  return of && name ? { kind: 'member', of, name } : null;
}

export function applied(
  type: CodeReference | null,
  typeArguments: TypeArguments,
): CodeReference | null {
  const isNamed = type?.kind === 'name' || type?.kind === 'member';
  return isNamed && typeArguments.some(Boolean) ? { ...type, typeArguments } : type;
}

export function inline(members: Definition[], bases: TypeShape['bases']): CodeReference {
  return { kind: 'inline', shape: { members, bases } };
}

/** A member is missing only if all of them lack it. */
export function oneOf(choices: readonly (CodeReference | null)[]): CodeReference | null {
  if (choices.length === 1) return choices[0] ?? null;
  if (choices.length === 0 || choices.includes(null)) return null;
  return { kind: 'inline', shape: { members: [], bases: [...choices], isUnion: true } };
}

export function instanceOf(of: CodeReference | null): CodeReference | null {
  return of && { kind: 'instance', of };
}

/** A member that no line declares. */
export function implied(
  name: string,
  kind: Definition['kind'],
  value: CodeReference | null,
): Definition {
  return { name, kind, line: 1, lastLine: 1, value };
}

/** A library's type, of which nothing is known but the type that it holds. */
export function holding(item: CodeReference | null, as = ITEM): CodeReference | null {
  return item && inline([implied(as, 'value', instanceOf(item))], [null]);
}

/** A map from any key to that type. A loop over it gives no values, so it has no `ITEM`. */
export function mapOf(type: CodeReference | null): CodeReference | null {
  const methods = [implied('get', 'function', type), implied('values', 'function', holding(type))];
  return type && inline(methods, [null]);
}

export function itemOf(of: CodeReference | null, as = ITEM): CodeReference | null {
  return instanceOf(memberOf(of, as));
}

/** `count` is that of the arguments, in a language with overloads. */
export function resultOf(of: CodeReference | null, count?: number): CodeReference | null {
  return of && { kind: 'result', of, isAwaited: false, count };
}

export function parameterOf(of: CodeReference | null, index: number): CodeReference | null {
  return of && { kind: 'parameter', of, index };
}

export function awaited(of: CodeReference | null): CodeReference | null {
  return of?.kind === 'result' ? { ...of, isAwaited: true } : null;
}

/** The names along a chain, with dots between them. */
export function textOfReference(reference: CodeReference): string {
  if (reference.kind === 'module') return reference.specifier;
  const of = 'of' in reference && textOfReference(reference.of);
  return [of, 'name' in reference && reference.name].filter(Boolean).join('.');
}

/** The name or module that a chain such as `a.b().c` starts from. */
export function rootOf(reference: CodeReference): CodeReference {
  return 'of' in reference ? rootOf(reference.of) : reference;
}
