#pragma once

#include "widgets/document/workspace.h"
#include "widgets/structure/field_editors.h"

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QStackedWidget;

namespace rootsig::ui {

/// The fields of one kind of element. It edits whatever is selected.
class ElementForm : public QWidget {
    Q_OBJECT

public:
    ElementForm(Workspace& workspace, ElementKind kind, Dialect dialect);

    void showElement(const Document& document, const ElementPath& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct FieldRow {
        Field field;
        FieldEditor* editor;
        /// Says "default", or offers to go back to it.
        QStackedWidget* state;
        /// In the editor's place while the value is unknown.
        QLabel* unknown;
    };

    int addLabel(const QString& text, QWidget* buddy, const QString& help);
    void addName();
    void addKind();
    void addField(Field field);
    void showField(const FieldRow& row, const FoundSignature& found, const ElementPath& path) const;
    void edit(const std::function<Result<Gesture>(const Signature&, const ElementPath&)>& make);

    Workspace& workspace_;
    ElementKind kind_;
    Dialect dialect_;
    QGridLayout* grid_;
    QLineEdit* name_ = nullptr;
    QComboBox* kinds_ = nullptr;
    std::vector<FieldRow> rows_;
    /// The element on show; text typed for it must not land on another.
    std::pair<const Document*, ElementPath> shown_;
};

} // namespace rootsig::ui
