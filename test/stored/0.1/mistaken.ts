import { Template } from "stackloom";
import { Volume } from "./volume.ts";

export default Template.build((t) => {
  // @ts-expect-error
  t.resource("Data", Volume({ Size: 1, Tier: "warm", Mounts: [{}] }));
});
