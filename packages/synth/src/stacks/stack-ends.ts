import {
  annotationsOf,
  asMap,
  callName,
  childPath,
  isList,
  isMap,
  type Path,
  pathOf,
  type Source,
  TemplateError,
  type Value,
  valueAt,
} from "@stackloom/core";
import { declaredParameters, expand } from "@stackloom/resolver";
import { includeFromDisk } from "../read/read-file.ts";
import { type Name, Scope } from "./names.ts";

/** One operation changes at most this many resources, nested stacks among them. */
const MAX_NESTED_STACKS = 2500;

/** Where a stack offers a value to other stacks, or takes one from them. */
export interface End {
  readonly stack: Stack;
  /** The stack's own template, or that of a nested stack. */
  readonly template: Source;
  readonly path: Path;
  /** Whether a condition can switch it off. */
  readonly isConditional: boolean;
}

/** An export, or an `Fn::ImportValue`. */
export interface NamedEnd extends End {
  readonly name: Name;
  /** The declaration of the output, where a handle says which it is. */
  readonly output: object | undefined;
}

/** An `Fn::GetStackOutput` in the stack's own account. */
export interface OutputRead extends End {
  readonly stackName: string;
  readonly outputName: string;
}

/** A stack with all that it and its nested stacks share with others. */
export class Stack {
  readonly name: string;
  readonly exports: NamedEnd[] = [];
  readonly imports: NamedEnd[] = [];
  readonly reads: OutputRead[] = [];
  readonly outputNames: readonly string[];
  #nestedStacks = 0;

  constructor(name: string, source: Source) {
    this.name = name;
    const template = expanded(source);
    this.outputNames = Object.keys(asMap(template.document.Outputs));
    this.#add(template, new Scope(name, template.document), false);
  }

  #add(template: Source, scope: Scope, isOptional: boolean): void {
    const { document } = template;
    const handles = new Map(annotationsOf(template, "export").map(({ path, output }) => [path, output]));
    for (const [logicalId, body] of Object.entries(asMap(document.Outputs))) {
      const { Export, Condition } = asMap(body);
      const { Name } = asMap(Export);
      if (Name === undefined) continue;
      const path = childPath("/Outputs", logicalId);
      const isConditional = isOptional || Condition !== undefined;
      const end = { stack: this, template, path: `${path}/Export/Name`, isConditional };
      this.exports.push({ ...end, name: scope.nameOf(Name), output: handles.get(path) });
    }
    this.#addImports(template, scope, isOptional);

    for (const { child, path } of annotationsOf(template, "nested-stack")) {
      if (++this.#nestedStacks > MAX_NESTED_STACKS) return;
      const { Condition, Properties } = asMap(valueAt(document, path));
      const nested = expanded(child);
      const nesting = { parent: scope, passed: asMap(asMap(Properties).Parameters) };
      this.#add(nested, new Scope(this.name, nested.document, nesting), isOptional || Condition !== undefined);
    }
  }

  #addImports(template: Source, scope: Scope, isOptional: boolean): void {
    const handles = new Map(annotationsOf(template, "import").map(({ path, output }) => [path, output]));
    const keys: string[] = [];

    const visit = (value: Value, isConditional: boolean): void => {
      if (!isList(value) && !isMap(value)) return;
      const call = callName(value);
      if (call === "Fn::ImportValue" || call === "Fn::GetStackOutput") {
        const operand = asMap(value)[call] as Value;
        const end = { stack: this, template, path: pathOf(keys), isConditional };
        // A list is imported inside the Fn::Split that takes it apart.
        const output = handles.get(end.path) ?? handles.get(end.path.replace(/\/Fn::Split\/1$/, ""));
        const { StackName = null, OutputName = null, RoleArn } = asMap(operand);
        if (call === "Fn::ImportValue") this.imports.push({ ...end, name: scope.nameOf(operand), output });
        else if (RoleArn === undefined) {
          const [stackName, outputName] = [scope.nameOf(StackName).usual, scope.nameOf(OutputName).usual];
          this.reads.push({ ...end, stackName, outputName });
        }
      }
      const isSwitched = call === "Fn::If" || (keys.length === 2 && "Condition" in value);
      for (const [key, member] of Object.entries(value)) {
        keys.push(key);
        visit(member, isConditional || isSwitched);
        keys.pop();
      }
    };

    for (const section of ["Globals", "Resources", "Outputs"]) {
      keys[0] = section;
      visit(template.document[section] ?? null, isOptional);
    }
  }
}

/** The template with its includes and loops applied. What stops that is for `validate` to report. */
function expanded(source: Source): Source {
  const environment = { parameters: declaredParameters(source.document), context: {}, parameterValue: () => undefined };
  try {
    const { document, locate } = expand(source, environment, { include: includeFromDisk });
    return { document, locate, annotations: source.annotations ?? [] };
  } catch (error) {
    if (error instanceof TemplateError) return { document: {}, locate: () => undefined };
    throw error;
  }
}
