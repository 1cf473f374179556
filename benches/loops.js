// A worker with the loops that a good programmer would write: an integer window, and one
// Math.random for each flip or die, with no branch on its value. Each returns the first player's wins.
// `a` and `b` are patterns of one length as integers, first symbol highest (H is 1; a face is 3 bits).

function fairCoin(games, a, b, length) {
  const mask = (1 << length) - 1;
  let wins = 0;
  for (let game = 0; game < games; game++) {
    let window = 0;
    for (let flip = 1; flip < length; flip++) window = (window << 1) | ((Math.random() * 2) | 0);
    for (;;) {
      window = ((window << 1) | ((Math.random() * 2) | 0)) & mask;
      if (window === a) {
        wins++;
        break;
      }
      if (window === b) break;
    }
  }
  return wins;
}

function biasedCoin(games, a, b, length, heads) {
  const mask = (1 << length) - 1;
  let wins = 0;
  for (let game = 0; game < games; game++) {
    let window = 0;
    for (let flip = 1; flip < length; flip++) window = (window << 1) | (Math.random() < heads);
    for (;;) {
      window = ((window << 1) | (Math.random() < heads)) & mask;
      if (window === a) {
        wins++;
        break;
      }
      if (window === b) break;
    }
  }
  return wins;
}

// Faces are 1 to 6, so an empty window matches nothing.
function d6(games, a, b, length) {
  const mask = (1 << (3 * length)) - 1;
  let wins = 0;
  for (let game = 0; game < games; game++) {
    let window = 0;
    for (;;) {
      window = ((window << 3) | (1 + ((Math.random() * 6) | 0))) & mask;
      if (window === a) {
        wins++;
        break;
      }
      if (window === b) break;
    }
  }
  return wins;
}

// A fair coin each; a tie starts the game over.
function ownCoins(games, a, b, length) {
  const mask = (1 << length) - 1;
  let wins = 0;
  for (let game = 0; game < games; game++) {
    let first = 0;
    let second = 0;
    let flips = 0;
    for (;;) {
      first = ((first << 1) | ((Math.random() * 2) | 0)) & mask;
      second = ((second << 1) | ((Math.random() * 2) | 0)) & mask;
      if (++flips < length) continue;
      if (first === a) {
        if (second !== b) {
          wins++;
          break;
        }
        flips = 0;
      } else if (second === b) break;
    }
  }
  return wins;
}

const die = () => 1 + ((Math.random() * 6) | 0);

// The first player wins unless the heaps' XOR is 0.
function threeHeapsOfD6(games) {
  let wins = 0;
  for (let game = 0; game < games; game++) wins += (die() ^ die() ^ die()) !== 0;
  return wins;
}

function threeHeapsOf2D6(games) {
  let wins = 0;
  for (let game = 0; game < games; game++) wins += ((die() + die()) ^ (die() + die()) ^ (die() + die())) !== 0;
  return wins;
}

function nineD4AgainstSixD6(games) {
  let wins = 0;
  for (let game = 0; game < games; game++) {
    let lead = 0;
    for (let roll = 0; roll < 9; roll++) lead += 1 + ((Math.random() * 4) | 0);
    for (let roll = 0; roll < 6; roll++) lead -= die();
    wins += lead > 0;
  }
  return wins;
}

// This one returns the rolls of all the games.
function everyFace(games) {
  let rolls = 0;
  for (let game = 0; game < games; game++) {
    for (let seen = 0; seen !== 63; rolls++) seen |= 1 << ((Math.random() * 6) | 0);
  }
  return rolls;
}

// The pass line's wins.
function craps(games) {
  let wins = 0;
  for (let game = 0; game < games; game++) {
    const point = die() + die();
    if (point === 7 || point === 11) wins++;
    else if (point !== 2 && point !== 3 && point !== 12) {
      let total;
      do total = die() + die();
      while (total !== point && total !== 7);
      wins += total === point;
    }
  }
  return wins;
}

// The throws of all the games, on the board of examples/snakes.rules.
function snakes(games) {
  let throws = 0;
  for (let game = 0; game < games; game++) {
    for (let square = 0; square !== 100; throws++) {
      const next = square + die();
      if (next <= 100) square = next === 3 ? 22 : next === 99 ? 14 : next;
    }
  }
  return throws;
}

// The first player's chance at Pig, by value iteration with no proof. Two positions with the same
// pair of scores lead to each other, and otherwise scores only rise, so pairs are solved from the top.
function pig(goal) {
  const atStart = new Float64Array(goal * goal);
  const byPot = new Float64Array(goal + 6);
  const improve = (mine, theirs) => {
    const afterOne = 1 - atStart[theirs * goal + mine];
    byPot.fill(1, goal - mine);
    for (let pot = goal - mine - 1; pot >= 0; pot--) {
      const roll = (afterOne + byPot[pot + 2] + byPot[pot + 3] + byPot[pot + 4] + byPot[pot + 5] + byPot[pot + 6]) / 6;
      byPot[pot] = pot === 0 ? roll : Math.max(roll, 1 - atStart[theirs * goal + mine + pot]);
    }
    const change = Math.abs(byPot[0] - atStart[mine * goal + theirs]);
    atStart[mine * goal + theirs] = byPot[0];
    return change;
  };
  for (let high = goal - 1; high >= 0; high--) {
    for (let low = high; low >= 0; low--) while (improve(high, low) + improve(low, high) > 1e-11);
  }
  return atStart[0];
}

const LOOPS = {
  craps,
  snakes,
  pig,
  everyFace,
  fairCoin,
  biasedCoin,
  d6,
  ownCoins,
  threeHeapsOfD6,
  threeHeapsOf2D6,
  nineD4AgainstSixD6,
};

// As with the site's worker, replies come in an array, and `null` says that it is idle.
onmessage = ({ data: [name, ...inputs] }) => {
  postMessage([[LOOPS[name](...inputs)]]);
  postMessage(null);
};
postMessage(null);
