//! The page.

fn main() {
    penney_arcade::start();
}
