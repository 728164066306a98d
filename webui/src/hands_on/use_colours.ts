import { useEffect, useState } from "preact/hooks";

/** One of the theme's colours, such as "--accent", for a canvas. */
export function colourOf(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name);
}

/** Changes with the theme, after which a canvas has to be drawn again. */
export function useThemeName(): string | undefined {
  const root = document.documentElement;
  const [name, setName] = useState(root.dataset.theme);
  useEffect(() => {
    const observer = new MutationObserver(() => setName(root.dataset.theme));
    observer.observe(root, { attributeFilter: ["data-theme"] });
    return () => observer.disconnect();
  }, []);
  return name;
}
