/** Numbers as spreadsheets show them, with either decimal mark, and edits such as `+10%`. */

export type Mark = "." | ",";

const MAX_LENGTH = 100;
const SHAPE = /^([-+]?)([\d.,][\d.,' ]*?)(e[-+]?\d{1,3})? ?(%?)$/i;
const SPELLINGS = [
  [".", /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*)(?:\.(\d*))?$/],
  [",", /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d*))?$/],
] as const;

export const withoutNoise = (number: number): number =>
  Number.isInteger(number) ? number + 0 : Number(number.toPrecision(12));

/** The number that a text is with each mark. `1,234` has two, and `12,5` has one. */
export function readings(text: string): Map<Mark, number> {
  const found = new Map<Mark, number>();
  if (text.length > MAX_LENGTH) return found;
  const plain = text.normalize("NFKC").replace(/[−–]/g, "-").replaceAll("’", "'");
  const [, sign, body = "", exponent = "", percent] = SHAPE.exec(plain) ?? [];
  for (const [mark, spelling] of SPELLINGS) {
    const [, whole, group, fraction] = spelling.exec(body) ?? [];
    if (!(whole || fraction) || (group && exponent)) continue;
    const number = Number(`${sign}${whole?.replace(/\D/g, "")}.${fraction || 0}${exponent}`);
    if (Number.isFinite(number)) found.set(mark, percent ? withoutNoise(number / 100) : number);
  }
  return found;
}

/** The one mark that some of these numbers can only be read with, if there is just one. */
export function markShown(texts: string[]): Mark | undefined {
  const found = texts.filter((text) => /[.,]/.test(text)).map((text) => readings(text.trim()));
  const marks = new Set(found.flatMap((each) => (each.size === 1 ? [...each.keys()] : [])));
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** Text that has only one reading: 1.234 gets a last 0. */
export function spell(number: number, mark: Mark): string {
  const text = String(number);
  return (/^-?[1-9]\d{0,2}\.\d{3}$/.test(text) ? `${text}0` : text).replace(".", mark);
}

const ADJUSTMENT = /^(?:([-+*/])=|([-+*/×]))\s*(\d*[.,]?\d+)\s*(%?)$/;

/** What `+10%`, `-10%`, `+5`, `-=5`, `*1.5` or `/2` does to a number. A plain `-5` is a number. */
export function adjustmentOf(text: string): ((number: number) => number) | undefined {
  const [, assigning, bare, digits = "", percent] = ADJUSTMENT.exec(text.trim()) ?? [];
  const amounts = readings(digits);
  const amount = amounts.get(digits.includes(",") ? "," : ".");
  const isUnclear = digits.includes(",") && amounts.size > 1;
  if (amount === undefined || isUnclear || (bare === "-" && !percent)) return undefined;
  const sign = assigning ?? bare;
  const share = percent ? amount / 100 : amount;
  if (sign === "/") return (number) => number / share;
  if (sign === "*" || sign === "×") return (number) => number * share;
  const signed = sign === "-" ? -share : share;
  return percent ? (number) => number * (1 + signed) : (number) => number + signed;
}
