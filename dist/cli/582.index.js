export const id = 582;
export const ids = [582];
export const modules = {

/***/ 8582:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  runPlan: () => (/* binding */ runPlan)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./src/domain/errors.ts
var errors = __webpack_require__(241);
;// CONCATENATED MODULE: ./src/domain/model.ts
const HOW_TO_SET_A_MODEL = 'No model is set. Add `model: {provider: anthropic, name: MODEL}` to `.github/pre-gauntlet.yml` (`provider: openai` with `base_url` reaches any compatible server), and give its key in `PRE_GAUNTLET_API_KEY` or the input `model-api-key`.';

// EXTERNAL MODULE: ./src/inspect.ts + 115 modules
var inspect = __webpack_require__(8432);
// EXTERNAL MODULE: ./src/integrations/report-files.ts
var report_files = __webpack_require__(1619);
// EXTERNAL MODULE: ./src/domain/consultation.ts
var domain_consultation = __webpack_require__(179);
// EXTERNAL MODULE: ./src/domain/critique.ts
var critique = __webpack_require__(5438);
// EXTERNAL MODULE: ./src/domain/debate.ts
var debate = __webpack_require__(6051);
// EXTERNAL MODULE: ./src/domain/digest.ts
var digest = __webpack_require__(7522);
// EXTERNAL MODULE: ./src/domain/wording.ts
var wording = __webpack_require__(9352);
// EXTERNAL MODULE: ./src/domain/plan.ts
var plan = __webpack_require__(2517);
;// CONCATENATED MODULE: ./src/planning/grounds.ts



/** A draft that is not bound for a phase is taken to lie in a folder of its own. */
function draftPathFor(spec, out) {
    if (out !== undefined && (0,plan/* isPlanFile */.cx)(out))
        return out;
    const root = /^(.*\/)?\.planning\//.exec(spec)?.[1] ?? '';
    return external_node_path_.posix.join(root, '.planning/quick/draft/draft-PLAN.md');
}
function toRemark({ severity, rule, title, message, remedy, subject }) {
    return {
        severity: severity === 'BLOCKER' ? 'BLOCKER' : 'WARNING',
        from: rule,
        title,
        message: `${message} ${remedy}`,
        key: `${rule} ${subject}`,
    };
}
async function establishGrounds(inspect, request, { spec: path, out }) {
    const { settings } = request;
    const tech = { ...settings.doc_type_rules.tech, enabled: true };
    const common = {
        ...request,
        // A plan is technical work even when its spec is a PRD, and a draft may not excuse itself.
        docType: 'tech',
        settings: {
            ...settings,
            enabled: true,
            inline_ignores: false,
            doc_type_rules: { ...settings.doc_type_rules, tech },
        },
        stage: 'full',
        model: undefined,
        memo: undefined,
        description: undefined,
        openPlans: undefined,
        mayReproduce: false,
    };
    const { change, merged } = await inspect({ ...common, specs: [path] });
    const spec = change.specs.find(({ document }) => document.path === path)?.document;
    if (!spec) {
        const reason = change.unreadable[0]?.reason ?? 'it is not a file of the repository';
        throw new errors/* ConfigError */.xL(`Cannot plan from ${path}: ${reason}`);
    }
    const draftPath = draftPathFor(path, out);
    return {
        spec,
        merged,
        context: change.review.context,
        async check(text) {
            const { concerns } = await inspect({
                ...common,
                settings: { ...common.settings, model: undefined },
                runner: undefined,
                specs: undefined,
                drafts: [{ path: draftPath, text }],
                // The Builder has just read base's tip, so nothing has drifted.
                since: request.base.commit,
            });
            return concerns
                .filter(({ spec: about, severity }) => about === draftPath && severity !== 'INFO')
                .map(toRemark);
        },
    };
}

;// CONCATENATED MODULE: ./src/planning/prompts.ts

const BUILDER = `You are the Builder. You turn a spec into an execution plan for the repository that the message describes. A program checks the plan against the repository, and then a Critic attacks it.

- Each task is atomic: an engineer who has read nothing else can do it and verify it.
- Use real paths. Say "Create" only of a new file, and "Modify" or "Delete" only of one that exists.
- \`files_modified\` lists every file of every task. No task touches a file under READ-ONLY or DO NOT TOUCH.
- A domain is a folder that one engineer owns. Give each its own FILE OWNERSHIP block, and say which domains run in the same wave. Domains of one wave change no common file.
- With three or more domains, add the Interface Contracts table. Otherwise leave it out.
- Keep to the conventions, and to the decisions in STATE.md. Cite a decision as DEC-NNN, and only one that is there.
- When you revise, fix every BLOCKER, fix each WARNING unless you have a reason, and take a SUGGESTION if you wish.

${critique/* DATA_NOTICE */.Ol}

Reply with the whole plan and nothing else, in this form:

---
phase: 1
plan: 1
type: execute
wave: 1
depends_on: []
files_modified: [path/one, path/two]
autonomous: true
---

<objective>
What the plan achieves.

FILE OWNERSHIP:
- OWN: folder/
- SHARED (append-only): folder/
- READ-ONLY: folder/
- DO NOT TOUCH: folder/

WAVES:
- Wave 1: the domains that run in parallel
</objective>

## Interface Contracts

| Provider | Consumer | Contract | Type |
|----------|----------|----------|------|
| a domain | a domain | \`theName\` and its shape | Function, REST or Event |

<tasks>
<task type="auto">
  <name>A short name</name>
  <files>path/one, path/two</files>
  <action>What to do, exactly.</action>
  <verify>A command or an observation that can fail.</verify>
  <done>What is true afterwards.</done>
</task>
</tasks>`;
/** Each bidder starts from another priority, or the three plans would be much alike. */
const APPROACHES = [
    'Aim for the smallest change that meets the spec.',
    'Aim for the least risk: steps that can be verified and undone one by one.',
    'Aim for the cleanest boundaries, so that most work can run in parallel.',
];
const CRITIC = `You are the Critic. You attack a draft plan before any code is written, with the spec and the repository's facts in hand.

Look for: a requirement of the spec that no task meets; an assumption that the code contradicts; a conflict with a convention or a recorded decision; tasks in the wrong order or too large to do alone; a verification that cannot fail; domains that need a contract and have none; a change of stored data with no migration. A program's findings on the draft are listed, so do not repeat them. Guidance from the maintainers settles what it speaks of.

BLOCKER: the plan cannot proceed as it is. WARNING: it is weak here. SUGGESTION: it could be better. There is no quota, and no BLOCKER means approval: a sound plan gets {"findings": []}. If a blocker of the last round still stands, give it again with the same title and quote.

"spec_quote" is one unbroken passage, copied exactly from the draft or the spec. If the code is your evidence, give its "path" and an exact "code_quote"; otherwise leave both out. A program looks the quotes up, and drops the finding if they are not there.

${critique/* DATA_NOTICE */.Ol}

${critique/* CRITIQUE_FORM */.aI}`;
const JUDGE = `You are the Judge. Builders have each written a plan for one spec. Choose the best foundation: the plan that meets the spec most fully and fits the repository best. It will be revised, so a sound approach counts for more than polish or length. A program's findings on each plan are listed.

${critique/* DATA_NOTICE */.Ol}

Reply with one JSON object and nothing else, where "winner" is the plan's number, counted from 1:
{"winner": 2, "reason": "one or two sentences"}`;

// EXTERNAL MODULE: ./src/domain/quotes.ts
var quotes = __webpack_require__(8739);
// EXTERNAL MODULE: ./src/render/escape.ts
var render_escape = __webpack_require__(7789);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 2 modules
var schemas = __webpack_require__(8343);
;// CONCATENATED MODULE: ./src/planning/replies.ts


const FRONT_MATTER = /^---\n(?:phase|plan|type|wave|depends_on|files_modified):/m;
const OPENING_FENCE = /(?:^|\n)(`{3,})(?:markdown|md|xml|yaml|text)?\n$/;
/** The plan without the greeting and the code fence that models put around it. */
function parsePlan(reply) {
    const text = reply.replaceAll('\r\n', '\n');
    const afterFence = text.startsWith('```') && text.endsWith('```') ? text.indexOf('\n') + 1 : 0;
    const found = text.search(FRONT_MATTER);
    const start = found < 0 ? afterFence : found;
    const fence = OPENING_FENCE.exec(text.slice(Math.max(start - 40, 0), start))?.[1];
    const end = fence ? text.lastIndexOf(`\n${fence}`) : -1;
    const plan = text.slice(found < 0 && !fence ? 0 : start, end >= start ? end : undefined).trim();
    return plan === '' ? undefined : `${plan}\n`;
}
function parseJudgement(reply, plans) {
    const schema = schemas/* object */.Ikc({
        winner: schemas/* union */.KCZ([schemas/* number */.aig(), schemas/* string */.YjP().transform(Number)]).pipe(schemas/* int */.Whr().min(1).max(plans)),
        reason: schemas/* string */.YjP().catch(''),
    });
    return (0,domain_consultation/* jsonIn */.Y)(reply)
        .map((json) => schema.safeParse(json).data)
        .find((judgement) => judgement !== undefined);
}

;// CONCATENATED MODULE: ./src/planning/roles.ts






function exhibit(heading, text) {
    return `# ${heading}\n${(0,render_escape/* markdownBlock */.dI)(text)}`;
}
function listed(heading, remarks) {
    const lines = remarks.map(({ severity, title, message }) => `${severity}: ${title}\n  ${message}`);
    return exhibit(heading, lines.join('\n') || 'None.');
}
function ask({ consultation, grounds, guidance, instructions, redact }, system, sections, parse) {
    const steer = guidance ? [`# Guidance from the maintainers\n${redact(guidance)}`] : [];
    return consultation.ask({
        system: (0,critique/* withInstructions */.w7)(system, instructions),
        text: [grounds.context.trimEnd(), ...steer, ...sections].join('\n\n'),
        parse,
    });
}
/** Gives the Builder's draft with what the rules say of it. */
async function build(floor, sections) {
    const text = await ask(floor, BUILDER, sections, parsePlan);
    return { text: floor.redact(text), remarks: await floor.grounds.check(text) };
}
function propose(floor, approach = '') {
    return build(floor, [`Write the plan for the proposed spec. ${approach}`.trim()]);
}
function revise(floor, { text, remarks }) {
    return build(floor, [
        exhibit('Your last draft', text),
        listed('Findings on it', remarks),
        'Revise the plan.',
    ]);
}
async function judge(floor, drafts) {
    const sections = drafts.flatMap(({ text, remarks }, index) => [
        exhibit(`Plan ${index + 1}`, text),
        listed(`The program's findings on plan ${index + 1}`, remarks),
    ]);
    const { winner, reason } = await ask(floor, JUDGE, sections, (reply) => parseJudgement(reply, drafts.length));
    return { winner, reason: (0,wording/* shortened */.vI)(floor.redact(reason), 600) };
}
async function withRealQuotes({ grounds: { spec, merged, context }, redact }, draft, objections) {
    const texts = [draft, redact(spec.text)].map(quotes/* quoteFinder */.d);
    const shown = [...texts, (0,quotes/* quoteFinder */.d)(context)];
    const files = await (0,quotes/* quoteFindersFor */.b)(objections.map(({ path }) => path), merged, redact);
    return objections.filter(({ spec_quote, path, code_quote }) => {
        if (!texts.some((find) => find(spec_quote)))
            return false;
        if (code_quote === '')
            return true;
        return path === '' ? shown.some((find) => find(code_quote)) : files.get(path)?.(code_quote);
    });
}
async function criticise(floor, draft, lastBlockers) {
    const own = lastBlockers.filter(({ from }) => from === 'Critic');
    const sections = [
        ...(own.length > 0 ? [listed('Your blockers of the last round', own)] : []),
        exhibit('The draft', draft.text),
        listed("The program's findings on it", draft.remarks),
    ];
    const objections = await ask(floor, CRITIC, sections, critique/* parseCritique */.kJ);
    const kept = await withRealQuotes(floor, draft.text, objections);
    floor.consultation.usage.dropped_findings += objections.length - kept.length;
    return kept.map(({ severity, title, message, spec_quote }) => ({
        severity,
        from: 'Critic',
        title: (0,wording/* shortened */.vI)(floor.redact(title), 200),
        message: (0,wording/* shortened */.vI)(floor.redact(message), 1000),
        key: floor.redact(`${title} ${spec_quote}`).toLowerCase().replace(/\s+/g, ' '),
    }));
}

;// CONCATENATED MODULE: ./src/planning/debate.ts










const MAX_REMEMBERED_BLOCKERS = 20;
async function opening(floor, { after, auction, onProgress }) {
    if (after) {
        const last = { text: after.plan, remarks: after.rounds.at(-1)?.remarks ?? [] };
        return { draft: await revise(floor, last), auction: after.auction };
    }
    if (!auction)
        return { draft: await propose(floor), auction: null };
    const bids = await Promise.all(APPROACHES.map((approach) => propose(floor, approach)));
    const judgement = await judge(floor, bids);
    onProgress?.({ step: 'judged', auction: judgement });
    const draft = bids.reduce((chosen, bid, index) => index + 1 === judgement.winner ? bid : chosen);
    return { draft, auction: judgement };
}
function blockerKeys(round) {
    return [...new Set((0,debate/* blockersOf */.be)(round).map(({ key }) => key))].sort().join('\n');
}
function endingOf(rounds, maxRounds) {
    if ((0,debate/* blockersOf */.be)(rounds.at(-1)).length === 0)
        return 'approved';
    if (rounds.length >= maxRounds)
        return 'capped';
    return blockerKeys(rounds.at(-1)) === blockerKeys(rounds.at(-2)) ? 'stalled' : null;
}
function toRemember(spec, rounds) {
    return {
        spec: spec.path,
        digest: (0,digest/* textDigest */.oA)(spec.text),
        rounds: rounds.length,
        blockers: (0,debate/* blockersOf */.be)(rounds.at(-1))
            .slice(0, MAX_REMEMBERED_BLOCKERS)
            .map(({ title, message }) => (0,wording/* shortened */.vI)(message ? `${title}: ${message}` : title, 300)),
    };
}
/**
 * The Builder drafts, the rules and the Critic object, and the Builder revises, until neither has
 * a blocker. Throws a `ConfigError` without a model, and an `InfraError` if the model fails.
 */
async function debate_debate(options) {
    const { inspect, request, spec, guidance, after, onProgress } = options;
    const { model, settings, redact } = request;
    if (!model || !settings.model)
        throw new errors/* ConfigError */.xL(HOW_TO_SET_A_MODEL);
    const grounds = await establishGrounds(inspect, request, options);
    const consultation = (0,domain_consultation/* consult */.B)(model, after?.usage);
    const floor = {
        grounds,
        consultation,
        redact,
        guidance,
        instructions: settings.model.instructions,
    };
    const start = await opening(floor, options);
    const earlier = after?.rounds ?? [];
    const rounds = [];
    for (let { draft } = start;;) {
        onProgress?.({ step: 'drafted', plan: draft.text });
        const objections = await criticise(floor, draft, (0,debate/* blockersOf */.be)(rounds.at(-1)));
        const round = { remarks: [...draft.remarks, ...objections].sort(critique/* bySeverity */.Np) };
        rounds.push(round);
        onProgress?.({ step: 'criticised', round, number: earlier.length + rounds.length });
        const ending = endingOf(rounds, settings.max_rounds);
        if (ending) {
            const all = [...earlier, ...rounds];
            return {
                spec,
                ending,
                plan: draft.text,
                rounds: all,
                auction: start.auction,
                usage: consultation.usage,
                unconverged: ending === 'approved' ? null : toRemember(grounds.spec, all),
            };
        }
        draft = await revise(floor, { text: draft.text, remarks: round.remarks });
    }
}

// EXTERNAL MODULE: ./src/render/markdown-concerns.ts
var markdown_concerns = __webpack_require__(9229);
;// CONCATENATED MODULE: ./src/render/debate.ts





const CUT_NOTICE = 'This is cut to fit. The job summary and the output `plan-path` have the whole plan.';
const NEXT_STEPS = (/* unused pure expression or super */ null && (`Choose one:
- \`/align guide TEXT\` runs the debate again with your guidance.
- \`/align ignore I KNOW THIS WILL BREAK\` goes ahead, with the blockers as known risks.
- \`/align quit\` gives up.`));
function tally({ remarks }) {
    const counts = critique/* RATINGS */.lq.flatMap((rating) => {
        const count = remarks.filter(({ severity }) => severity === rating).length;
        return count > 0 || rating === 'BLOCKER' ? (0,wording/* counted */.hS)(count, rating.toLowerCase()) : [];
    });
    return counts.join(', ');
}
function endingText({ ending, rounds }) {
    const after = (0,wording/* counted */.hS)(rounds.length, 'round');
    if (ending === 'approved')
        return `Plan approved after ${after}`;
    const left = (0,wording/* counted */.hS)((0,debate/* blockersOf */.be)(rounds.at(-1)).length, 'blocker');
    const why = ending === 'capped' ? 'the limit of `max_rounds`' : 'the last two left the same blockers';
    return `Plan not approved: ${left} left after ${after} (${why})`;
}
function usageText({ usage }) {
    const cost = `${(0,wording/* counted */.hS)(usage.requests, 'request')}, ${usage.input_tokens} tokens in, ${usage.output_tokens} out.`;
    if (usage.dropped_findings === 0)
        return cost;
    return `${cost} Dropped ${(0,wording/* counted */.hS)(usage.dropped_findings, 'finding')} whose quotes were not found.`;
}
function auctionText({ winner, reason }) {
    return (0,render_escape/* oneLine */.TN)(`The Judge chose plan ${winner} of 3. ${reason}`);
}
function roundText(round, number) {
    const remarks = round.remarks.map(({ severity, from, title, message }) => `  ${severity} (${from}) ${(0,render_escape/* oneLine */.TN)(title)}\n    ${(0,render_escape/* oneLine */.TN)(message)}`.trimEnd());
    return (0,render_escape/* terminalText */.eR)([`Round ${number}: ${tally(round)}`, ...remarks].join('\n'));
}
function remarkItem({ severity, from, title, message }) {
    return `- **${severity}** (${markdownCode(from)}) ${markdownSentence(title)}${message ? `: ${markdownSentence(message)}` : ''}`;
}
/** The plan as it is written when the user goes ahead in spite of its blockers. */
function withKnownRisks({ plan, rounds }) {
    const risks = (0,debate/* blockersOf */.be)(rounds.at(-1)).map(({ title, message }) => `- ${(0,render_escape/* oneLine */.TN)(message ? `${title}: ${message}` : title)}\n`);
    if (risks.length === 0)
        return plan;
    return `${plan}\n## Known Risks\n\nThe debate ended with these blockers unresolved:\n\n${risks.join('')}`;
}
/** Whole lines only, so that no cut leaves markup open. */
function linesWithin(lines, maxChars) {
    let length = 0;
    return lines.filter((line) => (length += line.length + 1) <= maxChars).join('\n');
}
function markdownOf(outcome, share) {
    const { spec, rounds, auction, plan, ending } = outcome;
    const history = rounds.flatMap((round, index) => [
        `\n**Round ${index + 1}**: ${tally(round)}\n`,
        ...round.remarks.map(remarkItem),
    ]);
    return paragraphs(`### ${endingText(outcome)}`, `For ${markdownCode(spec)}. ${auction ? markdownSentence(auctionText(auction)) : ''}`.trim(), linesWithin(blockersOf(rounds.at(-1)).map(remarkItem), share / 4), ending !== 'approved' && NEXT_STEPS, folded(counted(rounds.length, 'round'), linesWithin(history, share / 2).trim()), folded(ending === 'approved' ? 'The plan' : 'The last draft', markdownBlock(shortened(plan, share), 'markdown')), share !== Infinity && CUT_NOTICE, `<sub>${usageText(outcome)}</sub>`);
}
/** The verdict, with the rounds and the plan folded, for a reply or a job summary. */
function renderDebate(outcome, maxChars = Infinity) {
    let markdown = markdownOf(outcome, Infinity);
    for (let share = maxChars; markdown.length > maxChars && share > 100; share = Math.floor(share * 0.8)) {
        markdown = markdownOf(outcome, share);
    }
    return markdown;
}

// EXTERNAL MODULE: ./src/terminal/ask.ts + 1 modules
var terminal_ask = __webpack_require__(5136);
// EXTERNAL MODULE: ./src/terminal/exit-codes.ts
var exit_codes = __webpack_require__(7145);
;// CONCATENATED MODULE: ./src/terminal/plan.ts











const CHOICES = `
  [f] Force - keep this plan, with the blockers written into it as known risks
  [g] Guide - tell the Builder what to do, and debate again
  [a] Abort - keep the last draft and stop
`;
function say(text) {
    process.stderr.write(`${text}\n`);
}
/** Beside the spec, under the first name that is free. */
function freePath({ root, spec }) {
    const { dir, name } = (0,external_node_path_.parse)((0,external_node_path_.join)(root, spec));
    for (let copy = 1;; copy += 1) {
        const path = (0,external_node_path_.join)(dir, `${name}${copy === 1 ? '' : `-${copy}`}-PLAN.md`);
        if (!(0,external_node_fs_.existsSync)(path))
            return path;
    }
}
/** Settled before the first request, so that a refusal costs nothing. */
async function destination(options, asker) {
    const { out } = options;
    if (out === undefined)
        return freePath(options);
    if (!(0,external_node_fs_.existsSync)(out))
        return out;
    if ((0,external_node_fs_.statSync)(out).isDirectory())
        throw new errors/* ConfigError */.xL(`${out} is a folder. Give --out a file.`);
    const answer = await asker?.ask(`${(0,render_escape/* oneLine */.TN)(out)} exists. Overwrite it? [y/N]: `);
    if (/^y(es)?$/i.test(answer?.trim() ?? ''))
        return out;
    throw new errors/* ConfigError */.xL(`${out} already exists. Remove it, or give --out another path.`);
}
async function choose(asker) {
    say(CHOICES);
    for (;;) {
        const answer = (await asker.ask('Choice [f/g/a]: '))?.trim().toLowerCase() ?? 'abort';
        if (/^a(bort)?$/.test(answer))
            return 'abort';
        if (/^f(orce)?$/.test(answer))
            return 'force';
        const guidance = /^g(uide)?$/.test(answer) ? (await asker.ask('Guidance: '))?.trim() : '';
        if (guidance)
            return { guidance };
    }
}
/** Debates until the plan is approved, or the user, if there is one, forces it or gives up. */
async function settle(run, firstGuidance, asker) {
    let guidance = firstGuidance;
    let outcome;
    for (;;) {
        outcome = await run(guidance, outcome);
        const { plan, ending } = outcome;
        process.stdout.write(`${endingText(outcome)}. ${usageText(outcome)}\n`);
        if (ending === 'approved')
            return { plan, code: exit_codes/* EXIT_CODES */.a.COMPLETE };
        if (!asker) {
            say('To steer the next debate, give --guidance TEXT.');
            return { plan, code: exit_codes/* EXIT_CODES */.a.NEEDS_ALIGNMENT };
        }
        const choice = await choose(asker);
        if (choice === 'abort')
            return { plan, code: exit_codes/* EXIT_CODES */.a.ABORTED };
        if (choice === 'force')
            return { plan: withKnownRisks(outcome), code: exit_codes/* EXIT_CODES */.a.COMPLETE };
        guidance = [guidance, choice.guidance].filter(Boolean).join('\n');
    }
}
/** `pre-gauntlet plan`. Gives the exit code. The last draft is written even if the model fails. */
async function runPlan(request, options) {
    if (!request.settings.model)
        throw new errors/* ConfigError */.xL(HOW_TO_SET_A_MODEL);
    const { spec, auction } = options;
    const asker = options.interactive ? (0,terminal_ask/* createAsker */.b)() : undefined;
    const latest = {};
    const onProgress = (progress) => {
        if (progress.step === 'drafted')
            latest.plan = progress.plan;
        else if (progress.step === 'judged')
            say(auctionText(progress.auction));
        else
            say(roundText(progress.round, progress.number));
    };
    try {
        latest.out = await destination(options, asker);
        say(`Planning ${(0,render_escape/* oneLine */.TN)(spec)}, in at most ${request.settings.max_rounds} rounds.`);
        const fromRoot = (0,external_node_path_.relative)(options.root, latest.out);
        const out = fromRoot.startsWith('../') ? undefined : fromRoot;
        const { plan, code } = await settle((guidance, after) => debate_debate({ inspect: inspect/* inspect */.Nn, request, spec, out, auction, guidance, after, onProgress }), options.guidance, asker);
        latest.plan = plan;
        return code;
    }
    finally {
        asker?.close();
        if (latest.out !== undefined && latest.plan !== undefined) {
            await (0,report_files/* writeAtomically */.vK)(latest.out, latest.plan);
            process.stdout.write(`Wrote ${(0,render_escape/* oneLine */.TN)((0,external_node_path_.relative)(process.cwd(), latest.out))}\n`);
        }
    }
}


/***/ })

};
