import { expect } from 'vitest';

export const failureOf = (promise) =>
  promise.then(
    (result) => expect.unreachable(`It worked: ${JSON.stringify(result)}`),
    (error) => error,
  );
