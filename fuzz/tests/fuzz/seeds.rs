//! The files that a target starts from.

use std::fs;
use std::path::Path;

use mazeway::draw::Picture;
use mazeway::generate::{self, Kind};

use crate::any_bytes::FILES;

pub(crate) fn write(target: &str, corpus: &Path) {
    let seeds = match target {
        "picture" => pictures(),
        "npy" => arrays(),
        "strict" => vec![b"2 2 2\nS.\nXD\n0 0 0\n".into(), b"2 2\n..\n#.\n".into()],
        "questions" => vec![vec![0; 48], (0..48).collect()],
        _ => FILES.map(Vec::from).into(),
    };
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("a writable corpus");
    }
}

/// Pictures with no checksum or compression get damage past their decoder.
fn pictures() -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for kind in [Kind::Braided, Kind::ThinPerfect] {
        let maze = generate::maze(kind, 5, 5, 1).unwrap();
        let picture = Picture::new(maze.grid(), maze.start(), maze.goal());
        let (mut svg, mut png) = (Vec::new(), Vec::new());
        picture.write_svg(&mut svg).and_then(|()| picture.write_png(&mut png)).unwrap();
        files.extend([svg, png]);
    }
    let maze = generate::maze(Kind::Braided, 7, 7, 1).unwrap();
    for (magic, channels, scale) in [(5, 1, 1), (5, 1, 4), (6, 3, 3)] {
        let side = 7 * scale;
        let shade =
            |at: usize| 255 * u8::from(maze.grid().is_open((at / side / scale, at % side / scale)));
        let pixels = (0..side * side * channels).map(|at| shade(at / channels));
        files.push(format!("P{magic} {side} {side} 255\n").bytes().chain(pixels).collect());
    }
    files
}

fn arrays() -> Vec<Vec<u8>> {
    let array = |(kind, bytes, order): (&str, usize, &str)| {
        let header =
            format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': (2, 3), }}\n");
        let cells = (0..6 * bytes).map(|at| u8::from(at == bytes));
        let opening = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes()];
        opening.concat().into_iter().chain(cells).collect()
    };
    [("|b1", 1, "False"), (">i2", 2, "True"), ("<f8", 8, "False")].map(array).into()
}
