#pragma once

#include "core/analysis/analysis.h"
#include "widgets/common/controls.h"

/// What is known of one blob, as rows.
namespace rootsig::ui {

/// What a row leads to, in its first column.
enum BlobRole : uint16_t {
    /// Where its bytes start.
    OffsetRole = Qt::UserRole,
    /// The index of a signature in the analysis.
    SignatureRole,
    /// The index of a resource in the shader.
    ResourceRole,
};

/// With air between the columns, and no long name that pushes the others out.
void spaceColumns(ListView& list);

ListView* makeContentsList();
/// Damage, features, signatures, subobjects, exports and parts. `inText` is the signature that the editor shows.
void listContents(ListView& list, const Analysis& analysis, size_t blob, size_t inText);

ListView* makeBindingsList();
void listBindings(ListView& list, const Shader* shader);

} // namespace rootsig::ui
