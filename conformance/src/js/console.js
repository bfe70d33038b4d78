// The console, whose lines go to the host's listener.
import native from "./native.js";

function describe(value) {
  const isPlain = value && [Object.prototype, null].includes(Object.getPrototypeOf(value));
  try {
    return isPlain ? JSON.stringify(value) : String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

const integer = (value) => String(parseInt(describe(value), 10));
const SPECIFIERS = {
  s: describe,
  o: describe,
  O: describe,
  d: integer,
  i: integer,
  f: (value) => String(parseFloat(describe(value))),
  c: () => "",
};

/** As the Console standard has it: each specifier in the first value takes one of the others. */
function format(values) {
  if (typeof values[0] !== "string" || values.length === 1) return values.map(describe).join(" ");
  const text = values.shift().replace(/%([sdifoOc%])/g, (whole, letter) => {
    if (letter === "%") return letter;
    return values.length > 0 ? SPECIFIERS[letter](values.shift()) : whole;
  });
  return [text, ...values.map(describe)].join(" ");
}

export const print = (...values) => native.reportConsole(format(values));

export const console = {
  assert(holds, ...values) {
    if (!holds) print(`assertion failed: ${format(values)}`);
  },
};
for (const name of "debug dir error group groupCollapsed info log table trace warn".split(" "))
  console[name] = print;
for (const name of "clear count groupEnd time timeEnd timeLog".split(" ")) console[name] = () => {};
