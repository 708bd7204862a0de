import { type RefCallback, useCallback, useState } from 'react';

/** Whether the element that takes the returned ref is on the screen, or within `margin` pixels of it. */
export function useInView(margin: number): [ref: RefCallback<Element>, inView: boolean] {
  const [inView, setInView] = useState(false);
  const ref = useCallback(
    (element: Element) => {
      const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false), {
        rootMargin: `${margin}px`,
      });
      observer.observe(element);
      return () => observer.disconnect();
    },
    [margin],
  );
  return [ref, inView];
}
