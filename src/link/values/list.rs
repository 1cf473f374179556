use crate::link::Diagnostic;

/// Reads each item of a list. The first mistake is reported, and its offers fix the others too.
pub fn read_each<'a, T>(
    items: &[&'a str],
    read: impl Fn(&'a str) -> Result<T, Diagnostic>,
) -> Result<Vec<T>, Diagnostic> {
    let values: Result<Vec<T>, Diagnostic> = items.iter().map(|item| read(item)).collect();
    values.map_err(|first| across_list(first, items, &|item| read(item).err()))
}

fn across_list<'a>(
    mut first: Diagnostic,
    items: &[&'a str],
    fault_in: &dyn Fn(&'a str) -> Option<Diagnostic>,
) -> Diagnostic {
    const MOST_LABELS: usize = 3;
    if first.fixes.is_empty() {
        return first;
    }
    let faults: Vec<Option<Diagnostic>> = items.iter().map(|item| fault_in(item)).collect();
    for (rank, offer) in first.fixes.iter_mut().enumerate() {
        let (mut labels, mut fixed) = (Vec::new(), Vec::new());
        for (&item, fault) in items.iter().zip(&faults) {
            let own = fault.as_ref().and_then(|fault| fault.fixes.get(rank));
            labels
                .extend(own.map(|own| own.label.as_str()).filter(|label| !labels.contains(label)));
            fixed.push(own.map_or(item, |own| &own.text));
        }
        offer.text = fixed.join(",");
        // The label owns up to the changes in the other items.
        offer.label = if labels.len() > MOST_LABELS {
            format!("{}, and mend the others", labels[0])
        } else {
            labels.join("; ")
        };
    }
    first
}
