import { createContext, useContext, useEffect } from 'react';

/** Lets a page tell the shell its name, for the tab's title. */
export const SetPageName = createContext<(name: string) => void>(() => {});

export function useTitle(name: string): void {
  const setName = useContext(SetPageName);
  useEffect(() => setName(name), [name, setName]);
}
