import { count, duration, megabytes, table, times } from "../markdown.mjs";
import { median, onlyQuotaErrors, run } from "../measure.mjs";
import * as templates from "../workloads/templates.mjs";

const FACTOR = 10;

/** What grows, the template, its smaller size, and the format that it is read from. */
const WORKLOADS = [
  ["resources", templates.resources, 500, "json"],
  ["resources in YAML", templates.resources, 500, "yaml"],
  ["conditions", templates.conditions, 200, "json"],
  ["mapping rows", templates.mappingRows, 500, "json"],
  ["characters in a string", templates.longString, 100_000, "json"],
  ["links in a chain", templates.chain, 500, "json"],
  ["levels of shared conditions", templates.sharedConditions, 5, "json"],
];

/** `synth` builds the stack that `import` has written. `validate` has its own column, and would refuse the size. */
const COMMANDS = {
  import: ({ file }) => ["import", file, "--out", "imported", "--force"],
  synth: ({ stem }) => ["synth", `imported/${stem}.ts`, "--no-validate"],
  validate: ({ file }) => ["validate", file],
  resolve: ({ file }) => ["resolve", file],
  diff: ({ file, edited }) => ["diff", file, edited],
  graph: ({ file }) => ["graph", file],
};

export function growth(project) {
  const rows = WORKLOADS.map(([label, template, size, format]) => {
    const inputs = [size, size * FACTOR].map((scale) => writeInputs(project, template, scale, format));
    const results = Object.entries(COMMANDS).map(([name, argsFor]) => {
      const accepts = name === "validate" ? onlyQuotaErrors : undefined;
      return compare(...inputs.map((input) => ({ ...project.stackloom(...argsFor(input)), accepts })));
    });
    return { label: `${count(size)} to ${count(size * FACTOR)} ${label}`, results };
  });
  const tableOf = (title, measure, format) =>
    table(
      [title, ...Object.keys(COMMANDS).map((name) => `\`${name}\``)],
      rows.map(({ label, results }) => [label, ...results.map((result) => cell(result?.[measure], format))]),
    );
  return `### Growth\n\n${tableOf("Time", "milliseconds", duration)}\n\n${tableOf("Peak memory", "megabytes", megabytes)}`;
}

function writeInputs(project, template, size, format) {
  const stem = `${template.name}-${size}`;
  const [file, edited] = [stem, `${stem}-edited`].map((name, edition) => {
    const json = project.write(`${name}.json`, template(size, edition));
    if (format === "json") return json;
    run(project.stackloom("synth", json, "--no-validate", "--format", format));
    return `stackloom.out/${name}.${format}`;
  });
  return { stem, file, edited };
}

/** One pair, and two more if that one looks worse than linear. Nothing, if the command fails. */
function compare(small, large) {
  const pair = () => [small, large].map((command) => run(command, { withMemory: true }));
  try {
    // A cold first run would make the smaller input look slow, and the ratio good.
    run(small);
    const pairs = [pair()];
    if (pairs[0][1].milliseconds > pairs[0][0].milliseconds * FACTOR) pairs.push(pair(), pair());
    const summary = (measure) => ({
      ratio: median(pairs.map(([a, b]) => b[measure] / a[measure])),
      larger: median(pairs.map(([, b]) => b[measure])),
    });
    return { milliseconds: summary("milliseconds"), megabytes: summary("megabytes") };
  } catch (error) {
    console.error(error.message);
    return undefined;
  }
}

function cell(summary, format) {
  const text = summary ? `${times(summary.ratio)}, ${format(summary.larger)}` : "fails";
  if (summary && !(summary.ratio > FACTOR)) return text;
  process.exitCode = 1;
  return `**${text}**`;
}
