/** Made from `samedeal_protocol.allowances` by `python scripts/generate.py`. */

export const OFFLINE_PATIENCE = 3;
export const LONGEST_PAUSE = 30000;
export const MOST_SKIPPED_BOTS = 8;
