import { originOf, standIn } from "../authoring/origin.ts";

/** A handle where CloudFormation wants a logical id and not a `Ref`. Anything else passes as it is. */
export function nameOf(target: unknown): unknown {
  const origin = originOf(target);
  const logicalId = origin && (target as { logicalId?: string }).logicalId;
  return logicalId === undefined ? target : standIn(logicalId, { uses: origin?.uses ?? [] });
}
