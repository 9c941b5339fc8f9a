#include "widgets/shaders/blob_inspector.h"

#include "core/analysis/blob_fields.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/binary/rts0.h"
#include "core/model/register_map.h"
#include "core/output/inspect.h"
#include "core/shader/read_shader.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/shader_files.h"
#include "widgets/shaders/blob_lists.h"
#include "widgets/shaders/fitting_signatures.h"
#include "widgets/shaders/pane_set.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QMenu>

namespace rootsig::ui {
namespace {

bool haveSameElements(const Signature& first, const Signature& second) {
    return std::ranges::equal(first.elements, second.elements, {}, &Element::kind, &Element::kind) &&
           writeRts0(first) == writeRts0(second);
}

QString headlineOf(const Blob& blob) {
    QStringList facts{capitalized(qt(describeProgram(blob)))};
    if (blob.container)
        facts << (blob.container->digest == DigestState::Unsigned
                      ? BlobInspector::tr("unsigned")
                      : BlobInspector::tr("digest %1").arg(qt(nameOf(blob.container->digest))));
    return (facts << qt(counted(blob.bytes->content().size(), "byte"))).join(", ");
}

QString identityLineOf(const Blob& blob) {
    const ShaderIdentity identity =
        blob.container ? identityOf(blob.bytes->content(), *blob.container) : ShaderIdentity{};
    QStringList facts;
    if (!identity.hash.empty())
        facts << BlobInspector::tr("Shader hash %1").arg(qt(identity.hash));
    if (!identity.debugName.empty())
        facts << BlobInspector::tr("Debug name %1").arg(qt(printable(identity.debugName)));
    return facts.join('\n');
}

} // namespace

BlobInspector::BlobInspector(Workspace& workspace, Document& document)
    : workspace_(workspace), document_(document), origin_(*document.origin()), arrays_(new QComboBox),
      headline_(elidingLabel()), identity_(hintLabel()), panes_(new PaneSet),
      fitting_(new FittingSignatures(workspace, document, origin_.path)), contents_(makeContentsList()),
      bindings_(makeBindingsList()),
      unlinked_(hintLabel(tr("These are the file's bytes. The text differs, so its selection is not shown here."))),
      bytesPage_(makeBytesPage()) {
    const Analysis& analysis = *origin_.analysis;
    nameControl(arrays_, "array", tr("Container of the file"));
    arrays_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    arrays_->setMinimumContentsLength(22);
    for (const Blob& each : analysis.blobs)
        arrays_->addItem(
            tr("%1 (%2 of %3)")
                .arg(qt(each.name), QString::number(arrays_->count() + 1), QString::number(analysis.blobs.size())));
    headline_->setObjectName("blob headline");
    QFont bold;
    bold.setBold(true);
    headline_->setFont(bold);
    identity_->setObjectName("blob identity");
    identity_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    identity_->setContentsMargins(4, 0, 4, 4);
    panes_->add(bindings_, PaneSet::Side::Left, 50);
    panes_->add(fitting_, PaneSet::Side::Left, 24);
    panes_->add(contents_, PaneSet::Side::Left, 44);
    panes_->add(bytesPage_, PaneSet::Side::Right, 100);
    putBarOver(this, rowOf({arrays_, headline_, makeMenuButton()}), headline_, panes_);
    static_cast<QBoxLayout*>(layout())->insertWidget(1, identity_);
    arrays_->setVisible(analysis.blobs.size() > 1);
    setFocusProxy(panes_);

    const Blob* own = origin_.signature < analysis.signatures.size()
                          ? analysis.blobOf(analysis.signatures[origin_.signature])
                          : nullptr;
    showBlob(own ? static_cast<size_t>(own - analysis.blobs.data()) : 0);
    connect(arrays_, &QComboBox::activated, this, [this](int index) { showBlob(static_cast<size_t>(index)); });
    connect(panes_, &PaneSet::rearranged, this, &BlobInspector::loadBytes);
    for (const ListView* list : {contents_, bindings_})
        connect(list, &QTreeWidget::itemActivated, this, &BlobInspector::follow);
    connect(bindings_, &QTreeWidget::itemSelectionChanged, this,
            [this] { selectFeeder(bindings_->selectedItems().value(0)); });
    connect(bytes_, &HexView::elementPicked, this, [this](const ElementPath& path) {
        if (linked_)
            document_.select(path);
    });
    connect(&document, &Document::changed, this, &BlobInspector::compareWithText);
    connect(&document, &Document::selectionChanged, this, &BlobInspector::showSelection);
    connect(&document, &Document::bytesRequested, this, [this](const Place& place) {
        const std::vector<Blob>& blobs = origin_.analysis->blobs;
        if (const auto found = std::ranges::find(blobs, place.file, &Blob::bytes); found != blobs.end()) {
            showBlob(static_cast<size_t>(found - blobs.begin()));
            showBytes(place.span.begin);
        }
    });
}

QToolButton* BlobInspector::makeMenuButton() {
    auto* menu = new QMenu(this);
    const auto name = [this] { return qt(blob().bytes->path()); };
    menu->addAction(tr("&Save Container As…"), this, [this] { emit saveRequested(blob()); });
    menu->addAction(tr("&Copy as Hexadecimal"), this, [this] {
        const std::string_view bytes = blob().bytes->content();
        QApplication::clipboard()->setText(qt(toHex(bytes, " ")));
        emit workspace_.announced(tr("Copied %1 as hexadecimal").arg(qt(counted(bytes.size(), "byte"))));
    });
    menu->addSeparator();
    generate_ = menu->addAction(tr("&Generate a Signature"), this, [this] {
        emit generateRequested({origin_.path, {}, qt(blob().name), {}, shaderFilesOf(origin_.path, *origin_.analysis)});
    });
    embed_ = menu->addAction(tr("&Embed the Text's Signature…"), this, [this, name] { emit embedRequested(name()); });
    strip_ = menu->addAction(tr("S&trip Its Signature…"), this, [this, name] { emit stripRequested(name()); });
    auto* button = new QToolButton;
    button->setObjectName("blob menu");
    button->setText(tr("Container"));
    button->setToolTip(tr("Save, copy or patch this container"));
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QWidget* BlobInspector::makeBytesPage() {
    auto* page = new QWidget;
    QLabel* field = plainLabel();
    field->setObjectName("blob field");
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    field->setMargin(3);
    unlinked_->setMargin(3);
    bytes_->setObjectName("blob bytes");
    connect(bytes_, &HexView::described, field, &QLabel::setText);
    QVBoxLayout* column = columnIn(page);
    column->addWidget(bytes_, 1);
    column->addWidget(unlinked_);
    column->addWidget(field);
    page->setFocusProxy(bytes_);
    return page;
}

const FoundSignature* BlobInspector::printed() const {
    const std::vector<FoundSignature>& signatures = origin_.analysis->signatures;
    return origin_.signature < signatures.size() &&
                   origin_.analysis->blobs[blob_].signatures.contains(origin_.signature)
               ? &signatures[origin_.signature]
               : nullptr;
}

void BlobInspector::showBlob(size_t index) {
    if (index >= origin_.analysis->blobs.size())
        return;
    blob_ = index;
    arrays_->setCurrentIndex(static_cast<int>(index));
    load();
}

void BlobInspector::load() {
    const Shader* shader = blob().shader.get();
    const bool isNamedHere = !blob().name.empty() && origin_.analysis->blobs.size() == 1;
    headline_->setText((isNamedHere ? qt(blob().name) + ": " : QString()) + headlineOf(blob()));
    identity_->setText(identityLineOf(blob()));
    identity_->setVisible(!identity_->text().isEmpty());
    const bool wantsSignature = shader && blob().signatures.empty();
    generate_->setEnabled(shader != nullptr);
    embed_->setEnabled(shader != nullptr);
    strip_->setEnabled(shader && !wantsSignature);
    listContents(*contents_, *origin_.analysis, blob_, origin_.signature);
    listBindings(*bindings_, shader);
    fitting_->setShader(wantsSignature ? blob().shader : nullptr);
    panes_->setTitle(fitting_, wantsSignature ? tr("Signatures that fit") : QString());
    panes_->setTitle(bindings_, shader ? tr("Bindings (%1)").arg(bindings_->topLevelItemCount()) : QString());
    panes_->setTitle(contents_, tr("Contents"));
    panes_->setTitle(bytesPage_, tr("Bytes"));
    bytesLoaded_ = false;
    compareWithText();
    loadBytes();
}

void BlobInspector::showEvent(QShowEvent* /*event*/) {
    loadBytes();
}

/// Naming every field of a large library takes a while, so it waits until the bytes are asked for.
void BlobInspector::loadBytes() {
    if (!bytesPage_->isVisibleTo(this) || !isVisible() || std::exchange(bytesLoaded_, true))
        return;
    ByteFields fields = fieldsOf(blob().bytes->content());
    const std::span<const FoundSignature> signatures = signaturesOfBlob(*origin_.analysis, blob_);
    for (ByteField& field : fields)
        if (field.signature >= signatures.size() || &signatures[field.signature] != printed())
            field.element.reset();
    const std::vector<Diagnostic> damage = damageOf(*origin_.analysis, blob());
    const std::optional<Span> damaged = damage.empty() ? std::nullopt : std::optional(damage.front().place.span);
    bytes_->setBytes(std::string(blob().bytes->content()), std::move(fields), damaged);
    bytes_->showElement({});
    bytes_->showOffset(damaged ? damaged->begin : 0);
    showSelection();
}

void BlobInspector::compareWithText() {
    const FoundSignature* found = document_.signature();
    linked_ = printed() && found && found->wellFormed && haveSameElements(found->model(), printed()->model());
    unlinked_->setVisible(printed() && printed()->wellFormed && !linked_);
    showSelection();
}

void BlobInspector::showSelection() {
    bytes_->showElement(linked_ ? document_.selection() : std::nullopt);
}

void BlobInspector::showBytes(size_t offset) {
    panes_->focusOn(bytesPage_);
    bytes_->showOffset(offset);
}

void BlobInspector::follow(const QTreeWidgetItem* row) {
    if (const QVariant offset = row->data(0, OffsetRole); offset.isValid())
        showBytes(offset.toULongLong());
    const QVariant signature = row->data(0, SignatureRole);
    if (!signature.isValid())
        return;
    if (signature.toULongLong() == origin_.signature)
        showBytes(printed()->declarations.front().place.span.begin);
    else if (const Result<Document*> opened = workspace_.open(origin_.path, signature.toULongLong()); !opened)
        emit workspace_.refused(capitalized(qt(opened.error())));
}

void BlobInspector::selectFeeder(const QTreeWidgetItem* row) {
    if (!row || !document_.signature())
        return;
    const Shader& shader = *blob().shader;
    const Binding wanted =
        shader.resources[row->data(0, ResourceRole).toULongLong()].binding(visibilityOf(shader.stage));
    const RegisterMap registers(bindingsOf(document_.signature()->model()));
    const Binding* feeder = registers.findFor(wanted.visibility, wanted);
    document_.select(feeder ? std::optional(feeder->path) : std::nullopt);
}

} // namespace rootsig::ui
