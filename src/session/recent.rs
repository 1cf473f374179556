use serde::{Deserialize, Serialize};

/// A map that forgets what has gone longest unchanged, so that a stored session stays small.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recent<K, V>(Vec<(K, V)>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, V> Recent<K, V> {
    /// Twice what any browser's Back button can reach.
    const CAPACITY: usize = 200;

    pub fn get(&self, key: &K) -> Option<&V> {
        self.0.iter().rfind(|(known, _)| known == key).map(|(_, value)| value)
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        let place = self.0.iter().position(|(known, _)| known == key)?;
        Some(self.0.remove(place).1)
    }

    pub fn insert(&mut self, key: K, value: V) -> &mut V {
        self.remove(&key);
        self.0.drain(..self.0.len().saturating_sub(Self::CAPACITY - 1));
        &mut self.0.push_mut((key, value)).1
    }

    /// The value for a key, which is the default if it had none.
    pub fn entry(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        let value = self.remove(&key).unwrap_or_default();
        self.insert(key, value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_unchanged_is_forgotten() {
        let mut recent = Recent::<u32, u32>::default();
        for key in (0..200).chain([0, 200]) {
            *recent.entry(key) += 1;
        }
        assert_eq!([0, 1, 2].map(|key| recent.get(&key).copied()), [Some(2), None, Some(1)]);
    }
}
