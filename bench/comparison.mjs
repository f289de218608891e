import { duration, megabytes, times } from "./markdown.mjs";
import { paired } from "./measure.mjs";

export const COLUMNS = ["Time", "To bare Node", "To stackloom", "Peak memory"];

/** The cells for a command of stackloom's, paired with the start of bare Node. */
export function ownCells(project, command, pairs = 21) {
  const { milliseconds, ratio, megabytes: peak } = paired(command, project.bareNode, pairs);
  return [duration(milliseconds), times(ratio), "", megabytes(peak)];
}

/** The cells for a peer, paired with the command of stackloom's that does the same job. */
export function peerCells(command, own, pairs = 3) {
  const { milliseconds, ratio, megabytes: peak } = paired(command, own, pairs);
  return [duration(milliseconds), "", times(ratio), megabytes(peak)];
}
