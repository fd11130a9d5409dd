/** A call that the engine refused. Unless the call's own notes say otherwise, it has changed nothing. */
export class EiderError extends Error {
  override readonly name = 'EiderError';

  /** @param status The C name of the cause, such as `'ED_ERROR_STALE_HANDLE'`. */
  constructor(readonly status: `ED_${string}`, message: string) {
    super(message);
  }
}
