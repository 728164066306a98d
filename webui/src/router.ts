import { useEffect, useState } from "preact/hooks";

function currentPath(): string[] {
  return location.hash.replace(/^#\/?|\?.*/g, "").split("/");
}

/** The address after "#/" and before any "?", cut at the slashes. */
export function usePath(): string[] {
  const [path, setPath] = useState(currentPath);
  useEffect(() => {
    const follow = () => setPath(currentPath());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return path;
}

export function queryInAddress(): URLSearchParams {
  return new URLSearchParams(location.hash.split("?")[1]);
}

/** Text that is kept in the address, so that it survives a reload. */
export function useTextInAddress(name: string): [string | null, (text: string) => void] {
  const [, redraw] = useState({});
  function keep(text: string): void {
    const next = queryInAddress();
    next.set(name, text);
    history.replaceState(null, "", `#/${currentPath().join("/")}?${next}`);
    redraw({});
  }
  return [queryInAddress().get(name), keep];
}

/** The same for one of several options. */
export function useChoiceInAddress<Value>(
  name: string,
  options: readonly (readonly [Value, string])[],
  usual: Value,
): [Value, (value: Value) => void] {
  const [text, keep] = useTextInAddress(name);
  const [chosen] = options.find(([value]) => String(value) === text) ?? [usual];
  return [chosen, (value) => keep(String(value))];
}

export function go(path: string): void {
  location.hash = `#/${path}`;
}
