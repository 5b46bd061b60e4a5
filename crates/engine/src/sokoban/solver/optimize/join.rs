//! The best way through several solutions, which may change from one to another wherever they have
//! their boxes on the same squares. Within one solution, that leaves out every loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::objective::{Length, Objective};
use super::push_list::Push;
use crate::search::{Budget, Stop, ancestors};
use crate::sokoban::solver::board::{Board, WALL, Walks, Words};
use crate::sokoban::solver::table::{Id, StateStore};

/// The memory for each push, beside that of the layout which it leads to.
const BYTES_PER_PUSH: usize = 128;

/// A push that some solution makes in some layout of the boxes.
struct Edge {
    push: Push,
    leads_to: Id,
    /// Of the best known way that ends with it, and the edge before it on that way.
    cost: u64,
    previous: Option<usize>,
}

/// The pushes of the cheapest way. It costs no more than any of the `solutions`, all of which must
/// end in the same layout.
pub(super) fn join<W: Words>(
    board: &Board<W>,
    solutions: &[&[Push]],
    objective: Objective,
    budget: Budget<'_>,
) -> Result<Vec<Push>, Stop> {
    let (grid, mut memory) = (&board.grid, budget.reservation());
    let mut layouts = StateStore::new(grid);
    let (start, _) = layouts.insert(&board.start.boxes, WALL);
    let (mut edges, mut edges_from, mut end) = (Vec::<Edge>::new(), vec![Vec::new()], start);
    for solution in solutions {
        let mut boxes = board.start.boxes.clone();
        end = start;
        for &push in *solution {
            budget.check()?;
            memory.resize(layouts.bytes() + BYTES_PER_PUSH * edges.len())?;
            boxes = boxes.moved(push.from, push.step(grid).to);
            let (leads_to, is_new) = layouts.insert(&boxes, WALL);
            edges_from.extend(is_new.then(Vec::new));
            let known: &mut Vec<usize> = &mut edges_from[end as usize];
            if known.iter().all(|&edge| edges[edge].push != push) {
                known.push(edges.len());
                edges.push(Edge { push, leads_to, cost: u64::MAX, previous: None });
            }
            end = leads_to;
        }
    }

    let (mut open, mut walks) = (BinaryHeap::from([(Reverse(0), None)]), Walks::new(board));
    while let Some((Reverse(cost), last)) = open.pop() {
        budget.check()?;
        let last_edge = last.map(|edge: usize| &edges[edge]);
        let (layout, last_push) =
            (last_edge.map_or(start, |it| it.leads_to), last_edge.map(|it| it.push));
        if last_edge.is_some_and(|edge| edge.cost < cost) {
            continue;
        } else if layout == end {
            let way = last.map(|last| ancestors(last, |edge| edges[edge].previous.unwrap_or(edge)));
            let mut pushes: Vec<Push> =
                way.into_iter().flatten().map(|edge| edges[edge].push).collect();
            pushes.reverse();
            return Ok(pushes);
        }
        let player = last_push.map_or(grid.player, |push| push.from);
        let state = board.state(layouts.boxes(layout), player);
        for &next in &edges_from[layout as usize] {
            let (push, stand) = (edges[next].push, edges[next].push.stand(grid));
            if !state.reach.has(stand) {
                continue;
            }
            walks.measure(board, &state, player, [stand]);
            let moves = walks.to(stand) as usize + 1;
            let box_lines = usize::from(!push.continues(last_push, grid));
            let cost = cost + objective.cost(Length { pushes: 1, moves, box_lines });
            if cost < edges[next].cost {
                (edges[next].cost, edges[next].previous) = (cost, last);
                open.push((Reverse(cost), Some(next)));
            }
        }
    }
    unreachable!("each solution is a way to the end")
}
