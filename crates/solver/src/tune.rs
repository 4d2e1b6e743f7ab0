static V: std::sync::LazyLock<[f32; 64]> = std::sync::LazyLock::new(|| {
    std::array::from_fn(|i| std::env::var(format!("P{i}")).map_or(f32::NAN, |v| v.parse().unwrap()))
});
#[allow(non_snake_case)]
#[inline(always)]
pub fn P(i: usize, d: f32) -> f32 {
    let v = V[i];
    if v.is_nan() { d } else { v }
}
