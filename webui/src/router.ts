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

/** A choice that is kept in the address, so that it survives a reload. */
export function useChoiceInAddress<Value>(
  name: string,
  options: readonly (readonly [Value, string])[],
  usual: Value,
): [Value, (value: Value) => void] {
  const [, redraw] = useState({});

  const [chosen] = options.find(([value]) => String(value) === queryInAddress().get(name)) ?? [
    usual,
  ];
  function choose(value: Value): void {
    const next = queryInAddress();
    next.set(name, String(value));
    history.replaceState(null, "", `#/${currentPath().join("/")}?${next}`);
    redraw({});
  }
  return [chosen, choose];
}

export function go(path: string): void {
  location.hash = `#/${path}`;
}
