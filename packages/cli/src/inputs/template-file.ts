// A module of its own, so that the parsers are loaded only for a command that is given a template.
export { readFile as readTemplate } from "@stackloom/synth";
