//! GLSL's types, and how WGSL spells them.

use std::fmt;
use std::rc::Rc;

use anyhow::{Result, ensure};

/// The most scalars in one array or struct. Drivers take minutes to compile a few thousand.
pub const MAX_SCALARS: usize = 1024;
const MAX_STRUCT_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

impl Scalar {
    pub const ALL: [Self; 4] = [Self::Float, Self::Int, Self::Uint, Self::Bool];

    pub fn decode(self, bits: u32) -> f64 {
        match self {
            Self::Float => f32::from_bits(bits).into(),
            Self::Int => bits.cast_signed().into(),
            Self::Uint | Self::Bool => bits.into(),
        }
    }

    /// The type's name in GLSL, its prefix to GLSL's `vec`, and its name in WGSL.
    fn spellings(self) -> [&'static str; 3] {
        match self {
            Self::Float => ["float", "", "f32"],
            Self::Int => ["int", "i", "i32"],
            Self::Uint => ["uint", "u", "u32"],
            Self::Bool => ["bool", "b", "bool"],
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Uint)
    }

    /// `value` must be finite.
    pub fn literal(self, value: f64) -> String {
        match self {
            Self::Float => format!("f32({value:e})"),
            Self::Int => format!("i32({})", value as i32),
            Self::Uint => format!("{}u", value as u32),
            Self::Bool => (value != 0.0).to_string(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    /// A scalar is a vector of one.
    Vector(Scalar, usize),
    /// A matrix of so many columns and rows.
    Matrix(usize, usize),
    /// A sampler, by its name in GLSL.
    Sampler(Rc<str>),
    Struct(Rc<Struct>),
    Array(Rc<Type>, usize),
}

#[derive(Debug)]
pub struct Struct {
    pub name: Rc<str>,
    pub wgsl: String,
    pub fields: Vec<(Rc<str>, Type)>,
    scalars: usize,
    depth: usize,
}

impl PartialEq for Struct {
    fn eq(&self, other: &Self) -> bool {
        self.wgsl == other.wgsl
    }
}

pub const BOOL: Type = Type::Vector(Scalar::Bool, 1);
pub const INT: Type = Type::Vector(Scalar::Int, 1);
pub const FLOAT: Type = Type::Vector(Scalar::Float, 1);
pub const IVEC2: Type = Type::Vector(Scalar::Int, 2);
pub const VEC2: Type = Type::Vector(Scalar::Float, 2);
pub const VEC3: Type = Type::Vector(Scalar::Float, 3);
pub const VEC4: Type = Type::Vector(Scalar::Float, 4);

impl Type {
    pub fn built_in(name: &str) -> Option<Self> {
        let size = |digit: &u8| usize::from(digit - b'0');
        let sampled = name.strip_prefix(['i', 'u']).unwrap_or(name).strip_prefix("sampler");
        match name.as_bytes() {
            b"void" => Some(Self::Void),
            [b'm', b'a', b't', side @ b'2'..=b'4'] => Some(Self::Matrix(size(side), size(side))),
            [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
                Some(Self::Matrix(size(columns), size(rows)))
            }
            [prefix @ .., b'v', b'e', b'c', count @ b'2'..=b'4'] => {
                let scalar = Scalar::ALL.into_iter().find(|scalar| scalar.spellings()[1].as_bytes() == prefix)?;
                Some(Self::Vector(scalar, size(count)))
            }
            _ if matches!(sampled.map(|it| it.trim_end_matches("Shadow")), Some("2D" | "3D" | "Cube" | "2DArray")) => {
                Some(Self::Sampler(name.into()))
            }
            _ => Scalar::ALL.into_iter().find(|scalar| scalar.spellings()[0] == name).map(|it| Self::Vector(it, 1)),
        }
    }

    pub fn array(element: Self, length: usize) -> Result<Self> {
        ensure!(
            !matches!(element, Self::Void | Self::Array(..)),
            tr!("there are no arrays of `%{kind}`", kind = element)
        );
        Self::Array(element.into(), length).within_limit()
    }

    pub fn structure(name: Rc<str>, wgsl: String, fields: Vec<(Rc<str>, Self)>) -> Result<Self> {
        let scalars = fields.iter().map(|(_, kind)| kind.scalars()).sum();
        let depth = 1 + fields.iter().map(|(_, kind)| kind.depth()).max().unwrap_or(0);
        ensure!(depth <= MAX_STRUCT_DEPTH, tr!("structs may be nested %{most} deep", most = MAX_STRUCT_DEPTH));
        Self::Struct(Struct { name, wgsl, fields, scalars, depth }.into()).within_limit()
    }

    fn within_limit(self) -> Result<Self> {
        ensure!(
            self.scalars() <= MAX_SCALARS,
            tr!(
                "`%{kind}` is too large: an array or a struct may hold %{most} numbers",
                kind = self,
                most = MAX_SCALARS
            )
        );
        Ok(self)
    }

    fn depth(&self) -> usize {
        match self {
            Self::Struct(structure) => structure.depth,
            Self::Array(element, _) => element.depth(),
            _ => 0,
        }
    }

    /// How many numbers it holds.
    pub fn scalars(&self) -> usize {
        match self {
            Self::Void => 0,
            Self::Vector(_, count) => *count,
            Self::Matrix(columns, rows) => columns * rows,
            Self::Sampler(_) => 1,
            Self::Struct(structure) => structure.scalars,
            Self::Array(element, length) => element.scalars().saturating_mul(*length),
        }
    }

    /// Whether this type passes the test, or that of an element or a field at any depth does.
    pub fn contains(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Struct(structure) => structure.fields.iter().any(|(_, kind)| kind.contains(test)),
                Self::Array(element, _) => element.contains(test),
                _ => false,
            }
    }

    /// Drivers are slow to compile anything that sets all of such a variable at once.
    pub fn is_large(&self) -> bool {
        self.scalars() > 64
    }

    /// The component type of a scalar, a vector or a matrix.
    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Vector(scalar, _) => Some(*scalar),
            Self::Matrix(..) => Some(Scalar::Float),
            _ => None,
        }
    }

    /// What `[]` gives, and how many of those there are.
    pub fn element(&self) -> Option<(Self, usize)> {
        match self {
            Self::Vector(scalar, count @ 2..) => Some((Self::Vector(*scalar, 1), *count)),
            Self::Matrix(columns, rows) => Some((Self::Vector(Scalar::Float, *rows), *columns)),
            Self::Array(element, length) => Some(((**element).clone(), *length)),
            _ => None,
        }
    }

    /// The type and the WGSL of each number or sampler in a value, in order.
    pub fn leaves(&self, code: &str) -> Vec<(Self, String)> {
        match (self, self.element()) {
            (_, Some((element, count))) => {
                (0..count).flat_map(|index| element.leaves(&format!("{code}[{index}]"))).collect()
            }
            (Self::Struct(structure), _) => {
                let fields = structure.fields.iter().enumerate();
                fields.flat_map(|(index, (_, kind))| kind.leaves(&format!("{code}.m{index}"))).collect()
            }
            _ => vec![(self.clone(), code.into())],
        }
    }

    /// A constant of this type, made of the next of these finite numbers.
    pub fn literal(&self, numbers: &mut impl Iterator<Item = f64>) -> String {
        let parts: Vec<_> = match (self, self.element()) {
            (_, Some((element, count))) => (0..count).map(|_| element.literal(numbers)).collect(),
            (Self::Struct(structure), _) => structure.fields.iter().map(|(_, kind)| kind.literal(numbers)).collect(),
            _ => return self.scalar().unwrap_or(Scalar::Int).literal(numbers.next().unwrap_or(0.0)),
        };
        format!("{}({})", self.wgsl(), parts.join(", "))
    }

    pub fn wgsl(&self) -> String {
        match self {
            Self::Void => String::new(),
            Self::Vector(scalar, 1) => scalar.spellings()[2].into(),
            Self::Vector(scalar, count) => format!("vec{count}<{}>", scalar.spellings()[2]),
            Self::Matrix(columns, rows) => format!("mat{columns}x{rows}<f32>"),
            Self::Sampler(_) => "i32".into(),
            Self::Struct(structure) => structure.wgsl.clone(),
            Self::Array(element, length) => format!("array<{}, {length}>", element.wgsl()),
        }
    }
}

/// Writes the type as GLSL spells it.
impl fmt::Display for Type {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => write!(text, "void"),
            Self::Vector(scalar, 1) => write!(text, "{}", scalar.spellings()[0]),
            Self::Vector(scalar, count) => write!(text, "{}vec{count}", scalar.spellings()[1]),
            Self::Matrix(columns, rows) if columns == rows => write!(text, "mat{columns}"),
            Self::Matrix(columns, rows) => write!(text, "mat{columns}x{rows}"),
            Self::Sampler(name) => write!(text, "{name}"),
            Self::Struct(structure) => write!(text, "{}", structure.name),
            Self::Array(element, length) => write!(text, "{element}[{length}]"),
        }
    }
}
