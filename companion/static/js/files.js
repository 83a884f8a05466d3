// Reading a long file takes a while, and the browser alone shows little sign of it.

import { find, on } from "./dom.js";

on("submit", "form[enctype]", () => (find("#reading").hidden = false));
addEventListener("pageshow", () => (find("#reading").hidden = true));
