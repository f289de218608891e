import { AWS_PARAMETER_TYPES, memberType, own, RULE_ATTRIBUTES, type Value } from "@stackloom/core";
import { quoted } from "../syntax/literals.ts";
import type { Slot } from "../typing/slot.ts";
import { type Call, type Expression, fn } from "./expression.ts";

const ITEM: Slot = { shape: "string", place: "rule" };
const ITEMS: Slot = { shape: { list: "string" }, place: "rule" };

export function membership(name: "Contains" | "EachMemberEquals" | "EachMemberIn", { scope, write }: Call): Expression {
  const code = (): string => fn(scope, name, write(0, ITEMS), write(1, name === "EachMemberIn" ? ITEMS : ITEM));
  return { yields: "test", needs: "rules", code };
}

export function refAll({ operands: [type], scope }: Call): Expression | undefined {
  const known = AWS_PARAMETER_TYPES.find((other) => other === type);
  return known && { yields: ["list"], needs: "rules", code: () => fn(scope, "RefAll", quoted(known)) };
}

function hasAttribute(type: string, attribute: Value | undefined): attribute is string {
  const attributes = own<readonly string[]>(RULE_ATTRIBUTES, type);
  return (
    typeof attribute === "string" && !!attributes && (attributes.includes(attribute) || attribute.startsWith("Tags."))
  );
}

export function valueOfParameter({ operands: [name, attribute], scope }: Call): Expression | undefined {
  if (typeof name !== "string" || typeof attribute !== "string") return undefined;
  const parameter = scope.handle("Parameters", name);
  const type = parameter?.type ?? "";
  const of = (operand: string): string => fn(scope, "ValueOf", operand, quoted(attribute));
  if (parameter && hasAttribute(memberType(type), attribute)) {
    const yields = [type === memberType(type) ? "text" : "list"] as const;
    return { yields, needs: "rules", code: () => of(scope.names.constant(parameter)) };
  }
  if (!Object.keys(RULE_ATTRIBUTES).some((other) => hasAttribute(other, attribute))) return undefined;
  return { yields: [], needs: "rules", code: () => of(quoted(name)) };
}

export function valueOfAll({ operands: [type, attribute], scope }: Call): Expression | undefined {
  if (typeof type !== "string" || !hasAttribute(type, attribute)) return undefined;
  return { yields: ["list"], needs: "rules", code: () => fn(scope, "ValueOfAll", quoted(type), quoted(attribute)) };
}
