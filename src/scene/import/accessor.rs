//! Typed arrays within buffer views: any component type, interleaved, quantised or sparse.

use anyhow::{Context, Result, ensure};
use gltf::json::accessor::ComponentType;

use super::document::{amount, item, valid};
use super::{Import, limits};

/// An accessor whose every element is known to lie within its buffer view.
pub struct Accessor<'a> {
    import: &'a Import<'a>,
    index: usize,
    pub count: usize,
    components: usize,
    component_type: ComponentType,
    normalized: bool,
    /// The dense elements, where None stands for zeros.
    dense: Option<Elements<'a>>,
    /// The places of the elements that are replaced, and their replacements.
    sparse: Option<(Elements<'a>, Elements<'a>)>,
}

#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    component_type: ComponentType,
}

impl<'a> Elements<'a> {
    fn within(
        view: &'a [u8],
        offset: usize,
        count: usize,
        stride: Option<usize>,
        (component_type, components): (ComponentType, usize),
    ) -> Result<Self> {
        let size = component_type.size() * components;
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
        let needed =
            count.checked_sub(1).map_or(0, |before_last| before_last.saturating_mul(stride).saturating_add(size));
        let bytes = view.get(offset..).and_then(|rest| rest.get(..needed)).with_context(|| {
            tr!(
                "its %{count} elements run past the end of its buffer view, which has %{total} bytes",
                count,
                total = view.len()
            )
        })?;
        Ok(Self { bytes, count, stride, component_type })
    }

    /// An f64 holds every component type exactly.
    fn component(&self, element: usize, component: usize) -> f64 {
        let bytes = &self.bytes[element * self.stride + component * self.component_type.size()..];
        match self.component_type {
            ComponentType::I8 => (bytes[0] as i8).into(),
            ComponentType::U8 => bytes[0].into(),
            ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

/// What a normalised integer stands for, from −1 or 0 to 1.
pub fn fraction(value: f64, component_type: ComponentType) -> f64 {
    let one = match component_type {
        ComponentType::I8 => i8::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::U32 => f64::from(u32::MAX),
        ComponentType::F32 => return value,
    };
    (value / one).max(-1.0)
}

impl<'a> Accessor<'a> {
    pub fn open(import: &'a Import<'a>, index: usize) -> Result<Self> {
        let json = item(&import.document.accessors, "accessor", index)?;
        let open = || -> Result<Self> {
            let component_type = valid(json.component_type).with_context(|| tr!("its component type is unknown"))?.0;
            let components = valid(json.type_).with_context(|| tr!("its type is unknown"))?.multiplicity();
            let (count, element) = (amount(json.count), (component_type, components));
            let dense = json.buffer_view.map(|view| {
                let bytes = import.buffers.view(view.value())?;
                let stride = import.document.buffer_views[view.value()].byte_stride.map(|stride| stride.0);
                Elements::within(bytes, amount(json.byte_offset), count, stride, element)
            });
            let sparse = json.sparse.as_ref().map(|sparse| -> Result<_> {
                let places = &sparse.indices;
                let values = &sparse.values;
                let count = amount(sparse.count);
                let place = (valid(places.component_type).with_context(|| tr!("its index type is unknown"))?.0, 1);
                let view = |index: gltf::json::Index<_>| import.buffers.view(index.value());
                Ok((
                    Elements::within(view(places.buffer_view)?, amount(places.byte_offset), count, None, place)?,
                    Elements::within(view(values.buffer_view)?, amount(values.byte_offset), count, None, element)?,
                ))
            });
            let (dense, sparse) = (dense.transpose()?, sparse.transpose().with_context(|| tr!("its sparse part"))?);
            ensure!(
                count as u64 <= 3 * limits::TRIANGLES,
                tr!("its %{count} elements are over the limit of %{most}", count, most = 3 * limits::TRIANGLES)
            );
            Ok(Self { import, index, count, components, component_type, normalized: json.normalized, dense, sparse })
        };
        open().with_context(|| tr!("accessor %{index}", index))
    }

    /// The elements in these ascending rows. `blank` supplies a last component that the accessor
    /// lacks, such as a colour's alpha.
    pub fn floats<const N: usize>(&self, rows: &[u32], blank: Option<f32>) -> Result<Vec<[f32; N]>> {
        let wanted = if blank.is_some() { N - 1 } else { N };
        ensure!(
            self.components >= wanted,
            tr!(
                "accessor %{index} has %{count} components where %{needed} are needed",
                index = self.index,
                count = self.components,
                needed = N
            )
        );
        let needed = rows.last().map_or(0, |&last| last as usize + 1);
        ensure!(
            needed <= self.count,
            tr!(
                "accessor %{index} has %{count} elements where %{needed} are needed",
                index = self.index,
                count = self.count,
                needed
            )
        );
        let row = |place: usize| rows[place] as usize;
        self.gather(
            rows.len(),
            row,
            |row| rows.binary_search(&row).ok(),
            |elements, element| {
                std::array::from_fn(|component| match elements {
                    _ if component >= self.components => blank.unwrap_or_default(),
                    None => 0.0,
                    Some(elements) if self.normalized => {
                        fraction(elements.component(element, component), self.component_type) as f32
                    }
                    Some(elements) => elements.component(element, component) as f32,
                })
            },
        )
    }

    pub fn all_floats<const N: usize>(&self) -> Result<Vec<[f32; N]>> {
        self.import
            .budget
            .spend(self.count, size_of::<u32>())
            .with_context(|| tr!("accessor %{index}", index = self.index))?;
        self.floats(&(0..self.count as u32).collect::<Vec<_>>(), None)
    }

    pub fn indices(&self) -> Result<Vec<u32>> {
        ensure!(self.components == 1, tr!("accessor %{index} holds indices, so it must be SCALAR", index = self.index));
        let read =
            |elements: Option<&Elements>, element| elements.map_or(0, |elements| elements.component(element, 0) as u32);
        self.gather(self.count, |place| place, |row| Some(row as usize), read)
    }

    fn gather<T>(
        &self,
        places: usize,
        row_at: impl Fn(usize) -> usize,
        place_of: impl Fn(u32) -> Option<usize>,
        read: impl Fn(Option<&Elements>, usize) -> T,
    ) -> Result<Vec<T>> {
        let replacements = self.sparse.map_or(0, |(rows, _)| rows.count);
        self.import
            .budget
            .spend(places + replacements, size_of::<T>())
            .with_context(|| tr!("accessor %{index}", index = self.index))?;
        let mut values: Vec<T> = (0..places).map(|place| read(self.dense.as_ref(), row_at(place))).collect();
        if let Some((rows, replacements)) = &self.sparse {
            for entry in 0..rows.count {
                let row = rows.component(entry, 0) as u32;
                ensure!(
                    (row as usize) < self.count,
                    tr!(
                        "accessor %{index}: its sparse part replaces element %{row} of %{count}",
                        index = self.index,
                        row,
                        count = self.count
                    )
                );
                if let Some(place) = place_of(row) {
                    values[place] = read(Some(replacements), entry);
                }
            }
        }
        Ok(values)
    }
}
