// What the worker asks of an H.264 encoder.

export interface Sample {
  /** NAL units, each after its length. */
  bytes: Uint8Array;
  frame: number;
  key: boolean;
}

export interface Encoder {
  /** Samples that have come out, in decoding order, for the worker to take. */
  readonly samples: Sample[];
  /**
   * Takes an NV12 picture, whose bytes last only for the call. `changed` has a byte for each macroblock.
   * An `anchor` must not be a B frame.
   */
  encode(
    luma: Uint8Array,
    chroma: Uint8Array,
    stride: number,
    changed: Uint8Array,
    frame: number,
    anchor: boolean,
  ): void;
  /** Resolves when there is room for another picture. */
  ready(): Promise<void>;
  /** Codes what is left, and gives what a decoder must know before the first sample. */
  finish(): Promise<Uint8Array>;
}
