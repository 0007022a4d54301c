//! The sky's light by precomputed transfer, its coefficients, and its error.

use crate::render::prelude::*;

const TRANSFER: View =
    View { group: ViewGroup::Technique, applies: Settings::has_transfer, needs: Needs::RAYS, ..View::LIGHT };
const JUDGED: View = View { group: ViewGroup::Truth, needs: Needs::RAYS.union(Needs::OWN_TRUTH), ..TRANSFER };

pub const VIEWS: &[View] = &[
    View {
        name: "transfer",
        label: "Transferred light",
        source: "techniques::prt::result::transferred_at",
        has_backdrop: true,
        help: "The sky's diffuse light, with its shadows, from the precomputed transfer.",
        ..TRANSFER
    },
    View {
        name: "transfer-coefficients",
        label: "Coefficients",
        source: "techniques::prt::result::coefficient_at",
        covers: Some("techniques::prt::result::has_coefficient"),
        group: ViewGroup::Technique,
        applies: Settings::has_transfer,
        extent: Extent::Atlas(super::size_of_coefficients),
        needs: Needs::RAYS.union(Needs::INNER_DATA),
        range: Range::Between(-0.3, 0.3),
        encoding: Encoding::Signed,
        unit: "coefficient",
        space: "nine harmonics, in reading order",
        help: "How much each of the sky's nine harmonics adds to each surface. The first says how much sky it sees, and the next three whether that lies above, in front or to the right.",
        ..View::SHARE
    },
    View {
        name: "true-transfer",
        label: "True sky light",
        source: "techniques::prt::result::true_transfer_at",
        has_backdrop: true,
        help: "The same light, by 128 paths from each pixel through the triangles.",
        ..JUDGED
    },
    View {
        name: "transfer-error",
        label: "Transfer error",
        source: "techniques::prt::result::transfer_error_at",
        range: Range::Between(-0.2, 0.2),
        encoding: Encoding::Signed,
        space: "precomputed minus ray traced",
        group: ViewGroup::Errors,
        help: "The sky's light by precomputed transfer, minus the ray-traced one.",
        ..JUDGED
    },
];
