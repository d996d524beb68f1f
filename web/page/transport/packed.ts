// The parts that web/site.js has packed into the page that needs no server.
export const packed = (id: string) => document.getElementById(id)?.textContent ?? "";

// In base 85, after the number of bytes that pad the end.
export function unpacked(id: string) {
  const digits = new TextEncoder().encode(packed(id).replaceAll("~", "<"));
  const words = new DataView(new ArrayBuffer(((digits.length - 1) / 5) * 4));
  for (let at = 1, to = 0; at < digits.length; to += 4) {
    let word = 0;
    for (const end = at + 5; at < end; at++) word = word * 85 + (digits[at] ?? 0) - 40;
    words.setUint32(to, word);
  }
  const bytes = new Uint8Array(words.buffer, 0, words.byteLength - Number(packed(id)[0]));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
