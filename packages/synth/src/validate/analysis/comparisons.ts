import { asList, asMap, childPath, isList, type Path, testName, type Value, type ValueMap } from "@stackloom/core";
import type { Declaration, Survey } from "@stackloom/resolver";

/** A test that is not made of other tests: `Fn::Equals`, or one of the rule functions. */
export interface Comparison {
  readonly owner: Declaration;
  readonly path: Path;
  readonly name: string;
  readonly sides: readonly [Value, Value];
}

/** The comparisons in Conditions and Rules, apart from those that are malformed. */
export function comparisonsIn({ names, malformed }: Survey): Comparison[] {
  const comparisons: Comparison[] = [];
  function visit(owner: Declaration, test: Value | undefined, path: Path): void {
    const name = testName(test);
    const operands = name === undefined || malformed.has(test as Value) ? undefined : (test as ValueMap)[name];
    if (name === undefined || !isList(operands)) return;
    if (/^Fn::(And|Or|Not|If)$/.test(name)) {
      for (const [index, operand] of operands.entries()) visit(owner, operand, `${childPath(path, name)}/${index}`);
    } else if (operands.length === 2) comparisons.push({ owner, path, name, sides: operands as [Value, Value] });
  }
  for (const condition of names.in("Conditions").values()) visit(condition, condition.body, condition.path);
  for (const rule of names.in("Rules").values()) {
    const { RuleCondition, Assertions } = asMap(rule.body);
    visit(rule, RuleCondition, `${rule.path}/RuleCondition`);
    for (const [index, assertion] of asList(Assertions).entries())
      visit(rule, asMap(assertion).Assert, `${rule.path}/Assertions/${index}/Assert`);
  }
  return comparisons;
}
