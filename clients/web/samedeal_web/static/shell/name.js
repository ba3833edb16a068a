/** The field in which a player changes their name. */

import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { attempt, toast } from "../ui/toast.js";
import { server } from "./server.js";
import { keep } from "./storage.js";

export function nameForm() {
  const input = h("input", { value: server.me.name, maxlength: 32, autocomplete: "nickname" });
  const save = () =>
    attempt(async () => {
      if (input.value === server.me.name) return;
      const { player } = await server.ask({ type: "rename", name: input.value }, "player");
      input.value = player.name;
      keep("name", player.name);
      toast("Name saved");
    });
  input.addEventListener("change", save);
  return field("Your name", input);
}
