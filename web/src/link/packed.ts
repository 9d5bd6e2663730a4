/** The compact forms in a link: bytes under zlib, whose checksum shows damage, in base64url. */

import { type Board, type Bytes, sizeFault } from "../model/board";
import { damaged } from "./fragment";

/** A short link must not unpack to more than the page could have packed. */
const MOST_BYTES = 320 * 2 ** 20;
/** The rows and the columns, as little-endian 32-bit numbers. */
const HEADER = 8;

async function piped(bytes: Bytes, stream: CompressionStream): Promise<Bytes> {
  let total = 0;
  const limit = new TransformStream<Bytes, Bytes>({
    transform(chunk, out) {
      if ((total += chunk.length) > MOST_BYTES) throw new RangeError();
      out.enqueue(chunk);
    },
  });
  const result = new Blob([bytes]).stream().pipeThrough(stream).pipeThrough(limit);
  return new Uint8Array(await new Response(result).arrayBuffer());
}

export async function pack(bytes: Bytes): Promise<string> {
  const packed = await piped(bytes, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(text: string): Promise<Bytes> {
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(binary, (sign) => sign.charCodeAt(0));
    return await piped(packed, new DecompressionStream("deflate"));
  } catch {
    throw damaged("its maze is cut short or changed");
  }
}

/** The header, a byte for each cell, and then any costs as little-endian doubles. */
export function packBoard({ rows, cols, cells, costs }: Board): Promise<string> {
  const bytes = new Uint8Array(HEADER + cells.length + (costs?.byteLength ?? 0));
  const view = new DataView(bytes.buffer);
  view.setUint32(0, rows, true);
  view.setUint32(4, cols, true);
  bytes.set(cells, HEADER);
  costs?.forEach((cost, index) => view.setFloat64(HEADER + cells.length + 8 * index, cost, true));
  return pack(bytes);
}

export async function unpackBoard(text: string): Promise<Board> {
  const bytes = await unpack(text);
  const view = new DataView(bytes.buffer);
  const side = (at: number) => (bytes.length > HEADER ? view.getUint32(at, true) : 0);
  const [rows, cols] = [side(0), side(4)];
  const [count, end] = [rows * cols, HEADER + rows * cols];
  const fault = damaged("its board is no board");
  if (sizeFault(rows, cols) || ![end, end + 8 * count].includes(bytes.length)) throw fault;
  const cells = bytes.slice(HEADER, end);
  const cost = (_: number, index: number) => view.getFloat64(end + 8 * index, true);
  const costs = bytes.length > end ? new Float64Array(count).map(cost) : null;
  if (cells.some((cell) => cell > 7) || costs?.some((it) => !(it > 0 && it < Infinity)))
    throw fault;
  return { rows, cols, cells, costs };
}
