import { localiseSentences } from "../locale";
import type { Analysis, Refusal, Session, Status } from "./types";

const tokenKey = "detent.token";

export class ApiError extends Error {
  /** `status` is 0 when the daemon did not answer. */
  constructor(
    readonly status: number,
    message: string,
    /** With status 401, what to run to sign in. */
    readonly command?: string,
  ) {
    super(message);
  }
}

export function token(): string {
  return localStorage.getItem(tokenKey) ?? "";
}

/** Throws an ApiError for a refusal. */
export async function send(method: string, route: string, body?: object): Promise<Response> {
  // Otherwise a file that cannot be read would look like a daemon that does not answer.
  if (body instanceof Blob)
    await body
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new ApiError(400, "It is a folder, or a file that has changed since you chose it.");
      });
  const response = await fetch(`/api/v1${route}`, {
    method,
    headers: { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    // So that a closing tab can still end its test.
    keepalive: method === "DELETE",
  }).catch(() => {
    throw new ApiError(0, "Detent is not answering.");
  });
  if (response.ok) return response;
  const { detail, command } = (await response.json()) as Refusal;
  throw new ApiError(response.status, detail, command);
}

export async function call<Result>(method: string, route: string, body?: object): Promise<Result> {
  const response = await send(method, route, body);
  return (response.status === 204 ? undefined : localiseSentences(await response.json())) as Result;
}

/** Posts a recording as it is. */
export async function analyze(recording: Blob, isWheelTest: boolean): Promise<Analysis> {
  if (recording.size <= 128 * 2 ** 20)
    return call("POST", isWheelTest ? "/analyze?wheel_test=true" : "/analyze", recording);
  const { commands } = await call<Status>("GET", "/status");
  throw new ApiError(
    413,
    `This is over 128 MiB. In a terminal, run “${commands.analyze}” with the file's name after it.`,
  );
}

/** Trades a one-time code for the token. */
export async function signIn(code: string): Promise<void> {
  localStorage.setItem(tokenKey, (await call<Session>("POST", "/session", { code })).token);
}

/** Signs in with a code in the address. Returns false if there was a bad one. */
export async function signInFromAddress(): Promise<boolean> {
  const given = new URLSearchParams(location.hash.slice(1));
  const code = given.get("code");
  if (code === null) return true;
  history.replaceState(null, "", `/#/${given.get("page") ?? ""}`);
  return signIn(code).then(
    () => true,
    () => false,
  );
}
