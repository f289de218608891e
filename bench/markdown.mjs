export function table(header, rows) {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export const count = (value) => Math.round(value).toLocaleString("en-US");
export const times = (ratio) => (Number.isNaN(ratio) ? "n/a" : `${ratio < 20 ? ratio.toFixed(1) : count(ratio)}×`);
export const duration = (ms) => (ms < 1000 ? `${count(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
export const megabytes = (value) => (Number.isNaN(value) ? "n/a" : `${count(value)} MB`);
