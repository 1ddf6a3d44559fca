/**
 * What a turn tries after (0,0), with y downwards. From each state, the turn to the right comes
 * before the one to the left. The build packs these into KICKS, the I's last.
 */
export const COMMON_KICKS = {
  "0→R": "-1,0 -1,-1 0,2 -1,2",
  "0→L": "1,0 1,-1 0,2 1,2",
  "R→2": "1,0 1,1 0,-2 1,-2",
  "R→0": "1,0 1,1 0,-2 1,-2",
  "2→L": "1,0 1,-1 0,2 1,2",
  "2→R": "-1,0 -1,-1 0,2 -1,2",
  "L→0": "-1,0 -1,1 0,-2 -1,-2",
  "L→2": "-1,0 -1,1 0,-2 -1,-2",
};

export const I_KICKS = {
  "0→R": "-2,0 1,0 -2,1 1,-2",
  "0→L": "-1,0 2,0 -1,-2 2,1",
  "R→2": "-1,0 2,0 -1,-2 2,1",
  "R→0": "2,0 -1,0 2,-1 -1,2",
  "2→L": "2,0 -1,0 2,-1 -1,2",
  "2→R": "1,0 -2,0 1,2 -2,-1",
  "L→0": "1,0 -2,0 1,2 -2,-1",
  "L→2": "-2,0 1,0 -2,1 1,-2",
};
