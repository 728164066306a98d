import { useEffect, useState } from "preact/hooks";

function currentPath(): string[] {
  return location.hash.replace(/^#\/?/, "").split("/");
}

/** The address after "#/", cut at the slashes. */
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

export function go(path: string): void {
  location.hash = `#/${path}`;
}
