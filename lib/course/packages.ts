// Loaded before a student's file. Their folder may be anywhere, and these names must still mean the course's packages.
import { register } from "node:module";

const PACKAGES = {
  "agente-locale": import.meta.url.replace(/course\/packages(?=\.[jt]s$)/, "index"),
  openai: import.meta.resolve("openai"),
};

const hook = `const packages = new Map(${JSON.stringify(Object.entries(PACKAGES))});
export const resolve = (name, from, next) => next(packages.get(name) ?? name, from);`;
register(`data:text/javascript,${encodeURIComponent(hook)}`);
