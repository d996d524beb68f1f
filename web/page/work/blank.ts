// The least that plays, for a game that has no cousin.
export const blankGame = `abax 1
game "A new game"
about "Say here what it is."
use grid, placement, movement, custodial, lines, victory

# Name your sources. Tag a line [attested KEY], [inferred KEY] or [design].
# source KEY "Author, work and passage"

board 4 by 4                         [design]
piece man, men shown as "x" and "o"  [design]

phase play
  rule placing: place man on empty                         [design]
  result row: a side wins when in_a_row(3, friends, axes)  [design]
  result full: draw when mover cannot move                 [design]
end

# An example is a test of what you meant. It runs as you type.
example "three in a row win" play a1 a2 b1 b2 c1 expect first wins by row
`;

export const blankLibrary = `abax 1
# A library holds \`use\`, \`define\`, \`action\`, \`state\` and \`piece\`.
`;
