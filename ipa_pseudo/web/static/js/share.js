// A program as the text of a link: `VERSION.DATA`, where DATA is JSON, compressed with zlib, in base64url.
// zlib's checksum is what tells a damaged link from a different program.

const VERSION = 1;
const MAX_BYTES = 2_000_000;
const DAMAGED = "リンクが壊れています。途中で切れていないか確かめるか、送り直してもらってください。";
const NEWER = "このリンクは、新しい版の ipa-run で作られています。ページを読み込み直すか、ipa-run を更新してください。";
const TOO_LARGE = "プログラムが大きすぎて、リンクにできません。";

/** Rejects with a message for the reader, as `unpack` does. */
export async function pack(draft) {
  const json = new Blob([JSON.stringify(draft)]);
  if (json.size > MAX_BYTES) throw new Error(TOO_LARGE);
  const bytes = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function unpack(text) {
  const [, version, data] = text.match(/^(\d+)\.(.*)/) ?? [];
  if (Number(version) > VERSION) throw new Error(NEWER);
  const draft = Number(version) === VERSION && (await inflate(data).catch(() => null));
  if (typeof draft?.listing !== "string") throw new Error(DAMAGED);
  return draft;
}

async function inflate(data) {
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_BYTES) stream.error(new RangeError());
      else stream.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}
