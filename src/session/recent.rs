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

    /// A copy of the value for a key, which is the default if it has none.
    pub fn get_or_default(&self, key: &K) -> V
    where
        V: Clone + Default,
    {
        self.get(key).cloned().unwrap_or_default()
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

    /// The value for a key, where it stands. A new key joins as the oldest, and only if there is
    /// room, so that nothing is forgotten on its account.
    pub fn entry_if_room(&mut self, key: K) -> Option<&mut V>
    where
        V: Default,
    {
        let place = self.0.iter().position(|(known, _)| *known == key);
        if place.is_none() {
            if self.0.len() >= Self::CAPACITY {
                return None;
            }
            self.0.insert(0, (key, V::default()));
        }
        Some(&mut self.0[place.unwrap_or(0)].1)
    }

    /// The entries, with the latest first.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.0.iter().rev().map(|(key, value)| (key, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.0.iter_mut().rev().map(|(key, value)| (&*key, value))
    }

    /// The same keys in the same order, with other values.
    pub fn map<W>(self, mut change: impl FnMut(&K, V) -> W) -> Recent<K, W> {
        let changed = |(key, value)| {
            let value = change(&key, value);
            (key, value)
        };
        Recent(self.0.into_iter().map(changed).collect())
    }

    /// Forgets the oldest entry, and returns whether there was one.
    pub fn forget_oldest(&mut self) -> bool {
        self.0.drain(..self.0.len().min(1)).count() > 0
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
