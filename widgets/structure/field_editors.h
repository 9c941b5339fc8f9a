#pragma once

#include "core/model/signature.h"

#include <QWidget>

#include <set>

namespace rootsig::ui {

/// Edits one field of an element, with the control that suits its type.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    static FieldEditor* create(ElementKind kind, Field field, Dialect dialect);

    /// `resolved` is what a keyword such as "append" comes to.
    virtual void showValue(uint32_t value, std::optional<uint64_t> resolved) = 0;
    /// For several elements whose values are not all the same.
    virtual void showMixed(const std::set<uint32_t>& values) = 0;

signals:
    /// Nothing takes the field out of the text.
    void edited(std::optional<uint32_t> value);
    void flagToggled(uint32_t flag, bool on);
    void rejected(const std::string& reason);
};

} // namespace rootsig::ui
