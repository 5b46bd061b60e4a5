//! Just enough linear algebra for the trainer.

pub fn add_scaled(sums: &mut [f64], values: &[f64], scale: f64) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// A symmetric matrix, of which each row is kept up to the diagonal.
#[derive(Clone)]
pub struct Symmetric(pub Vec<Vec<f64>>);

impl Symmetric {
    pub fn zero(size: usize) -> Self {
        Self((1..=size).map(|length| vec![0.0; length]).collect())
    }

    /// Adds `scale` times the square of a vector that is zero but for `values`, from `start` on.
    pub fn add_square(&mut self, start: usize, values: &[f64], scale: f64) {
        for (row, &value) in self.0[start..].iter_mut().zip(values) {
            add_scaled(&mut row[start..], values, scale * value);
        }
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product: Vec<f64> = self.0.iter().map(|row| dot(row, vector)).collect();
        for (index, row) in self.0.iter().enumerate() {
            add_scaled(&mut product, &row[..index], vector[index]);
        }
        product
    }

    /// The matrix must be positive definite.
    pub fn factor(mut self) -> Cholesky {
        for index in 0..self.0.len() {
            let (done, rest) = self.0.split_at_mut(index);
            let row = &mut rest[0];
            // In a banded matrix, each row's leading zeros stay zeros.
            let first = row.iter().position(|&entry| entry != 0.0).unwrap_or(index);
            for (column, above) in done.iter().enumerate().skip(first) {
                row[column] =
                    (row[column] - dot(&row[first..column], &above[first..])) / above[column];
            }
            row[index] = (row[index] - dot(&row[..index], &row[..index])).sqrt();
        }
        Cholesky(self.0)
    }
}

/// The lower triangle whose product with its own transpose is a given matrix.
pub struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// The vector that the given matrix turns into `vector`.
    pub fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.0.iter().enumerate() {
            vector[index] = (vector[index] - dot(&row[..index], &vector)) / row[index];
        }
        self.solve_upper(vector)
    }

    /// The vector that the triangle's transpose turns into `vector`.
    pub fn solve_upper(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.0.iter().enumerate().rev() {
            vector[index] /= row[index];
            let known = vector[index];
            add_scaled(&mut vector, &row[..index], -known);
        }
        vector
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solving_undoes_multiplying() {
        let mut matrix = Symmetric::zero(12);
        for start in 0..12 {
            matrix.add_square(start, &[1.0, -2.0, start as f64], 2.0);
            matrix.0[start][start] += 0.5;
        }
        let wanted: Vec<f64> = (0..12).map(f64::from).collect();
        let found = matrix.clone().factor().solve(matrix.times(&wanted));
        assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-9));
    }
}
