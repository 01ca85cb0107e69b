//! Solutions of the three problems that share nothing with canter, and can be given a mistake.

use std::collections::BTreeMap;

pub type Cell = (i32, i32);

pub const KNIGHT: [Cell; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
pub const DIAGONALS: [Cell; 4] = [(2, 2), (2, -2), (-2, -2), (-2, 2)];

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub side: i32,
    pub from: Cell,
    pub to: Cell,
    pub blockers: Vec<Cell>,
    /// Each step, and its leg.
    pub jumps: Vec<(Cell, Option<Cell>)>,
    pub lands_on_blockers: bool,
    /// Cells that no route may pass through.
    pub holes: Vec<Cell>,
}

impl Board {
    fn new(side: i32, from: Cell, to: Cell, blockers: &[Cell]) -> Self {
        let (blockers, jumps) = (blockers.to_vec(), KNIGHT.map(|step| (step, None)).into());
        Self { side, from, to, blockers, jumps, lands_on_blockers: false, holes: Vec::new() }
    }

    /// For each distance from the start, its cells and those before each. The last has the end, or is
    /// empty.
    fn layers(&self) -> Vec<BTreeMap<Cell, Vec<Cell>>> {
        let mut layers = vec![BTreeMap::from([(self.from, Vec::new())])];
        while let Some(last) =
            layers.last().filter(|last| !last.is_empty() && !last.contains_key(&self.to))
        {
            let mut next = BTreeMap::<Cell, Vec<Cell>>::new();
            for &(x, y) in
                last.keys().filter(|&cell| *cell == self.from || !self.holes.contains(cell))
            {
                for &((dx, dy), leg) in &self.jumps {
                    let cell = (x + dx, y + dy);
                    if (0..self.side).contains(&cell.0)
                        && (0..self.side).contains(&cell.1)
                        && leg.is_none_or(|(dx, dy)| !self.blockers.contains(&(x + dx, y + dy)))
                        && (self.lands_on_blockers || !self.blockers.contains(&cell))
                        && layers.iter().all(|layer| !layer.contains_key(&cell))
                    {
                        next.entry(cell).or_default().push((x, y));
                    }
                }
            }
            layers.push(next);
        }
        layers
    }

    /// Every shortest route, sorted.
    pub fn routes(&self) -> Vec<Vec<Cell>> {
        let mut routes = vec![vec![self.to]];
        for layer in self.layers()[1..].iter().rev() {
            let longer = |route: &Vec<Cell>| -> Vec<_> {
                let parents = layer.get(&route[0]).into_iter().flatten();
                parents.map(|&parent| [&[parent], &route[..]].concat()).collect()
            };
            routes = routes.iter().flat_map(longer).collect();
        }
        routes.sort();
        routes
    }

    pub fn moves(&self) -> Option<usize> {
        self.layers().iter().position(|layer| layer.contains_key(&self.to))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Problem {
    A634,
    Horse,
    P1747,
}

impl Problem {
    /// The searches that `input` asks for.
    pub fn boards(self, input: &str) -> Vec<Board> {
        let pair = |line: &str| {
            line.split_once(' ').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
        };
        let pairs = || input.lines().filter_map(pair);
        match self {
            Self::A634 => {
                let square =
                    |name: &str| (name.as_bytes()[0] as i32 - 97, name.as_bytes()[1] as i32 - 49);
                let board = |case: &str| {
                    let cells: Vec<_> = case.split_whitespace().map(square).collect();
                    Board::new(8, cells[0], cells[1], &cells[2..])
                };
                input.split_terminator("xx\n").map(board).collect()
            }
            Self::Horse => {
                let cells: Vec<_> = pairs().collect();
                let jumps = KNIGHT.map(|(dx, dy)| ((dx, dy), Some((dx / 2, dy / 2)))).into();
                vec![Board {
                    jumps,
                    lands_on_blockers: true,
                    ..Board::new(11, cells[0], cells[1], &cells[2..])
                }]
            }
            Self::P1747 => {
                let jumps: Vec<_> =
                    KNIGHT.iter().chain(&DIAGONALS).map(|&step| (step, None)).collect();
                let board = |(x, y): Cell| Board {
                    jumps: jumps.clone(),
                    ..Board::new(20, (x - 1, y - 1), (0, 0), &[])
                };
                pairs().map(board).collect()
            }
        }
    }

    pub fn answer(self, board: &Board) -> String {
        let moves = || board.moves().map_or(-1, |moves| moves as i32);
        match self {
            Self::A634 => {
                let square = |&(x, y): &Cell| format!(" {}{}", (b'a' + x as u8) as char, y + 1);
                let line = |route: &Vec<Cell>| {
                    format!("Solution:{}\n", route.iter().map(square).collect::<String>())
                };
                format!(
                    "The shortest solution is {} move(s).\n{}",
                    moves(),
                    board.routes().iter().map(line).collect::<String>()
                )
            }
            Self::Horse => match &board.routes()[..] {
                [route] => {
                    route.iter().map(|(x, y)| format!("({x},{y})")).collect::<Vec<_>>().join("-")
                        + "\n"
                }
                routes => format!("{}\n", routes.len()),
            },
            Self::P1747 => format!("{}\n", moves()),
        }
    }
}
