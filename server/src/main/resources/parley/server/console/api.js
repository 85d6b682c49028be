// Requests to the server. The token stays in this tab, and leaves only as a header.
import { parse } from "./json.js";

export const hasToken = () => sessionStorage.getItem("token") !== null;

/** Keeps a token, if the server knows it. */
export async function signIn(token) {
  if (!/^[ -~]+$/.test(token)) throw new Error("That is not a token.");
  await request("/me", { token }).catch((failure) => {
    throw failure.status === 401 ? new Error("The server does not know this token.") : failure;
  });
  sessionStorage.setItem("token", token);
}

/** Forgets the token, and all that it has shown. */
export function signOut() {
  sessionStorage.clear();
  location.reload();
}

/** A response that is a success. A refusal is thrown, with its `status`. */
export async function request(path, { token, headers, ...options }) {
  const Authorization = `Bearer ${token ?? sessionStorage.getItem("token")}`;
  const response = await fetch(path, { ...options, headers: { ...headers, Authorization } }).catch((failure) => {
    throw options.signal?.aborted ? failure : new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  if (response.status === 401 && !token) signOut();
  const { error = `the server has answered ${response.status}` } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error), { status: response.status });
}

const body = async (response) => parse(await response.text());

export const get = (path, signal) => request(path, { signal }).then(body);

export function post(path, fields = {}, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(fields), signal }).then(body);
}

/** A template tag that encodes each value as one part of a path. */
export const path = (texts, ...values) => String.raw(texts, ...values.map(encodeURIComponent));

/** A query string of the fields that have a value. */
export function query(fields) {
  const text = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
  return text && `?${text}`;
}
