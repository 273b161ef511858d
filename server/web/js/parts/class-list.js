// The player's classes, as the entries of a list.

import { classHash } from "../codes.js";
import { h } from "../dom.js";
import { store } from "../store.js";
import { entry } from "./controls.js";

export const classEntries = () =>
  [...store.ownClasses.values()].map(({ class: code, name, role }) =>
    entry({
      hash: classHash(code),
      title: h("bdi", name),
      detail: code,
      action: role === "teacher" ? "Teach" : "Go in",
    }),
  );
