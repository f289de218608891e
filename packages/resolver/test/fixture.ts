// One template that most tests evaluate a value in, and shorthands for writing calls.
import { TemplateError } from "@stackloom/core";
import { resolve } from "../src/public.ts";

const call = (name) => (operand) => ({ [name]: operand });
const listCall =
  (name) =>
  (...operands) => ({ [name]: operands });

export const Ref = call("Ref");
export const Condition = call("Condition");
export const Base64 = call("Fn::Base64");
export const GetAZs = call("Fn::GetAZs");
export const GetStackOutput = call("Fn::GetStackOutput");
export const ImportValue = call("Fn::ImportValue");
export const Length = call("Fn::Length");
export const RefAll = call("Fn::RefAll");
export const ToJsonString = call("Fn::ToJsonString");
export const And = listCall("Fn::And");
export const Cidr = listCall("Fn::Cidr");
export const Contains = listCall("Fn::Contains");
export const EachMemberEquals = listCall("Fn::EachMemberEquals");
export const EachMemberIn = listCall("Fn::EachMemberIn");
export const Equals = listCall("Fn::Equals");
export const FindInMap = listCall("Fn::FindInMap");
export const GetAtt = listCall("Fn::GetAtt");
export const If = listCall("Fn::If");
export const Join = listCall("Fn::Join");
export const Not = listCall("Fn::Not");
export const Or = listCall("Fn::Or");
export const Select = listCall("Fn::Select");
export const Split = listCall("Fn::Split");
export const ValueOf = listCall("Fn::ValueOf");
export const ValueOfAll = listCall("Fn::ValueOfAll");
export const Sub = (text, variables?) => ({ "Fn::Sub": variables ? [text, variables] : text });
export const Include = (Location) => ({ "Fn::Transform": { Name: "AWS::Include", Parameters: { Location } } });
export const NoValue = Ref("AWS::NoValue");

export const QUEUE = { Type: "AWS::SQS::Queue" };
export const EXTENSIONS = "AWS::LanguageExtensions";
export const DATA = "/Resources/Probe/Properties/Data";

/** `Free` and `FreeList` have no value, so `Maybe` is undecided. `Audit` is switched off. */
const BASE = {
  Transform: EXTENSIONS,
  Parameters: {
    Env: { Type: "String", Default: "dev" },
    One: { Type: "Number", Default: 1 },
    Teams: { Type: "CommaDelimitedList", Default: "red, blue" },
    Secret: { Type: "String", Default: "hunter2", NoEcho: true },
    Free: { Type: "String" },
    FreeList: { Type: "CommaDelimitedList" },
  },
  Mappings: {
    Sizes: {
      dev: { Memory: 256, Teams: ["a", "b"], Zero: 0, No: false, Blank: "", Next: "prod" },
      prod: { Memory: 2048 },
    },
  },
  Conditions: { IsDev: Equals(Ref("Env"), "dev"), IsProd: Equals(Ref("Env"), "prod"), Maybe: Equals(Ref("Free"), "x") },
  Resources: { Jobs: QUEUE, Audit: { ...QUEUE, Condition: "IsProd" } },
};

/** The template, with more entries in its sections. A section given as `undefined` is left out. */
export function templateWith(sections = {}) {
  const merged = { ...BASE };
  for (const [name, added] of Object.entries(sections)) {
    if (added === undefined) delete merged[name];
    else merged[name] = typeof BASE[name] === "object" ? { ...BASE[name], ...added } : added;
  }
  return merged;
}

/** The template, with a value at {@link DATA}. */
export function probe(Data, sections = {}) {
  return templateWith({
    ...sections,
    Resources: { ...sections.Resources, Probe: { Type: "Custom::Probe", Properties: { Data } } },
  });
}

export function dataOf(template, context = {}, options = {}) {
  return resolve(template, context, options).document.Resources.Probe.Properties.Data;
}

export function evaluated(value, context = {}, options = {}) {
  return dataOf(probe(value), context, options);
}

/** The errors that resolving throws, each as `code path: message hint`. */
export function errorsOf(template, context = {}, options = {}) {
  try {
    resolve(template, context, options);
    return [];
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    return error.diagnostics.filter(({ severity }) => severity === "error").map(inOneLine);
  }
}

export function inOneLine({ code, path, message, hint }) {
  return `${code} ${path}: ${message} ${hint ?? ""}`.trim();
}

/** A source whose locations say which file and path they stand for. */
export function sourceOf(file, document) {
  return { document, locate: (path) => ({ file, line: 1, column: 1, pointer: path }) };
}
