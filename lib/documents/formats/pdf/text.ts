import { fieldsOf, fillIn, type Placed } from "./fields.ts";
import { answer, type Box, boxFrom, type Pdf } from "./pdfium.ts";
import { linesOn, struckBy } from "./strikes.ts";

/** What PDFium puts for a hyphen at the end of a line, in place of both. */
const LINE_END_HYPHEN = [0x2, 0xfffe];

/** Smaller, higher and right beside a digit: a footnote's mark, which would turn 60 days into 601. */
function isRaised(mark: Box, digit: Box): boolean {
  const height = digit.top - digit.bottom;
  const beside = Math.abs(mark.left - digit.right) < height / 4 && mark.bottom < digit.top;
  return beside && mark.top - mark.bottom < 0.8 * height && mark.bottom > digit.bottom + 0.2 * height;
}

function inkOf(pdf: Pdf, layer: number, index: number): Box {
  const sides = answer(pdf, 32, (at) => pdf.lib.FPDFText_GetCharBox(layer, index, at, at + 8, at + 16, at + 24));
  const at = (side: number): number => sides.readDoubleLE(8 * side);
  return { left: at(0), right: at(1), bottom: at(2), top: at(3) };
}

/** The text layer of a page, with what was typed into its fields and without what is struck out. */
export function textOf(pdf: Pdf, page: number): { text: string; struck: boolean } {
  const { lib } = pdf;
  const layer = lib.FPDFText_LoadPage(page);
  const boxAt = (index: number): Box => boxFrom(pdf, (address) => lib.FPDFText_GetLooseCharBox(layer, index, address));
  const inkAt = (index: number): Box => inkOf(pdf, layer, index);
  try {
    const characters = Array.from({ length: lib.FPDFText_CountChars(layer) }, (_, index) => {
      const code = lib.FPDFText_GetUnicode(layer, index);
      return LINE_END_HYPHEN.includes(code) ? "-\n" : String.fromCodePoint(Math.min(code >>> 0, 0x10ffff));
    });
    for (let index = characters.length - 1; index > 0; index--) {
      const twoDigits = /\d\d/.test(`${characters[index - 1]}${characters[index]}`);
      if (twoDigits && isRaised(boxAt(index), boxAt(index - 1))) characters[index] = "";
    }
    const placed = (box: typeof boxAt): Placed[] => characters.map((text, index) => ({ text, ...box(index) }));
    const lines = linesOn(pdf, page);
    const struck = lines.length > 0 ? struckBy(lines, placed(inkAt)) : [];
    for (const index of struck) characters[index] = "";
    const fields = fieldsOf(pdf, page);
    return { text: fields.length > 0 ? fillIn(placed(boxAt), fields) : characters.join(""), struck: struck.length > 0 };
  } finally {
    lib.FPDFText_ClosePage(layer);
  }
}
