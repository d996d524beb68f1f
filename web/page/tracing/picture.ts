// A photograph or drawing of a find, and the game that starts from it.

// As it is kept beside its draft. Lengths are those of `board drawn`: the longer side is 100.
export interface Picture {
  image: string;
  width: number;
  height: number;
  counters: Record<string, number>; // the side of each, by its point
}

const mostPixels = 1600; // along a side
const largestPicture = 64 * 1024 * 1024;

export async function pictureOf(file: File): Promise<Picture> {
  if (file.size > largestPicture) throw new Error(`${file.name} is larger than 64 MiB.`);
  const image = new Image();
  try {
    image.src = await new Promise<string>((resolve, onerror) => {
      const reader = Object.assign(new FileReader(), { onerror });
      reader.onload = () => resolve(reader.result as string);
      reader.readAsDataURL(file);
    });
    await image.decode();
  } catch {
    throw new Error(
      `${file.name} is no picture that this browser can show. Save it as JPEG or PNG.`,
    );
  }
  const longer = Math.max(image.width, image.height);
  const [width, height] = [image.width / longer, image.height / longer];
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.ceil(width * mostPixels), Math.ceil(height * mostPixels)];
  const pen = Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, {
    fillStyle: "white",
  });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return {
    image: canvas.toDataURL("image/jpeg", 0.85),
    width: 100 * width,
    height: 100 * height,
    counters: {},
  };
}

export const tracedGame = `abax 1
game "The find"
about "A board traced from a picture, with rules that are only a first guess."
use placement, movement, lines, victory

source find "The picture of the find", find, read at first hand

board drawn  [attested find]
end

option pieces = 3 from 1 to 30  [design]
option rows   = true            [design]
piece man, men shown as "x" and "o"  [design]
setup deal(pieces)                   [design]

phase opening until hands_empty
  rule placing: place man from hand on empty  [design]
end
phase play
  rule moving: move friends along step(lines)  [design]
end
result row: a side wins when rows and in_a_row(3, friends, axes)  [design]
result blockade: mover loses when mover cannot move               [design]
play may be endless  [design]
`;
