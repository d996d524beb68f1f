// The one place where a file's bytes become text. base/text_input.cpp is the same for the command.
import { analyse } from "chardet";

const utf8 = new TextDecoder("utf-8", { fatal: true });

function asUtf8(bytes: Uint8Array) {
  try {
    return bytes.includes(0) ? undefined : utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

// The detector also ranks the single-byte encodings, but on a name or two it is often wrong.
const wideEncoding = (bytes: Uint8Array) =>
  analyse(bytes.subarray(0, 64)).find(
    ({ name, confidence }) => name.startsWith("UTF-16") && confidence > 10,
  )?.name;

// A collection may be joined from files that were saved differently. SGF states its encoding.
function byLines(name: string, bytes: Uint8Array) {
  const latin = new TextDecoder("windows-1252");
  let stated = "";
  let text = "";
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(10, start) + 1 || bytes.length;
    const line = bytes.subarray(start, end);
    start = end;
    const plain = asUtf8(line);
    const usual = plain ?? latin.decode(line);
    stated = /(?<![A-Za-z])CA\[([^\]]{0,37})\]/.exec(usual)?.[1] ?? stated;
    try {
      text += plain ?? (/^(utf|$)/i.test(stated) ? usual : new TextDecoder(stated).decode(line));
    } catch {
      throw new Error(`${name} states the encoding ${stated}, which is unknown. Save it as UTF-8.`);
    }
  }
  return text;
}

function converted(name: string, bytes: Uint8Array) {
  const wide = wideEncoding(bytes);
  const text = wide ? new TextDecoder(wide).decode(bytes) : byLines(name, bytes);
  // eslint-disable-next-line no-control-regex
  if (!/[\0-\x08\x0e-\x19]/.test(text)) return text;
  throw new Error(`${name} is not a text file. Save it as plain text in UTF-8, UTF-16 or Latin-1.`);
}

export const decoded = (name: string, bytes: Uint8Array) =>
  (asUtf8(bytes) ?? converted(name, bytes)).replace(/\r\n?/g, "\n");
