#include "core/analysis/input.h"
#include "core/analysis/packs.h"
#include "core/analysis/signatures_at_hand.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/binary/c_array.h"
#include "core/binary/rts0.h"
#include "core/binary/spelled_bytes.h"
#include "core/edit/patch_file.h"
#include "core/shader/read_shader.h"
#include "tests/support/generators.h"
#include "tests/support/shader_blobs.h"

#include <filesystem>

using namespace rootsig;
using namespace rootsig::test;

class PacksTest : public QObject {
    Q_OBJECT

    using Found = std::map<uint64_t, std::string>;

    static Found scanned(const std::string& bytes) {
        Found found;
        scanBytes(bytes,
                  [&](uint64_t offset, std::string_view container) { return found.emplace(offset, container).second; });
        return found;
    }

    static std::string noise(Dice& dice, size_t size) {
        std::string bytes;
        while (bytes.size() < size)
            bytes += dice.oneIn(50) ? std::string("DXBC") : std::string(1, static_cast<char>(dice.below(256)));
        return bytes;
    }

    static std::string shaderWith(const std::string& signature) {
        return FxcShader().constants("Draw", 0, 16).signature(signature).blob();
    }

    /// A line for each `perLine` bytes; `pattern` gets the offset, the numbers and the characters.
    static std::string dump(const std::string& bytes, size_t perLine, size_t perNumber, const std::string& pattern) {
        std::string text;
        for (size_t at = 0; at < bytes.size(); at += perLine) {
            std::string line = bytes.substr(at, perLine);
            std::vector<std::string> numbers;
            for (size_t index = 0; index < line.size(); index += perNumber) {
                const std::string number = line.substr(index, perNumber);
                numbers.push_back(toHex(std::string(number.rbegin(), number.rend())));
            }
            // Characters that look like more numbers.
            for (size_t index = 0; index < line.size(); ++index)
                line[index] = index % (2 * perNumber + 1) == 2 * perNumber ? ' ' : 'a';
            const std::string digits = joined(numbers, " ");
            text += formatArguments(pattern, fmt::make_format_args(at, digits, line));
        }
        return text;
    }

    static Result<std::string> patched(const Folder& folder, const std::string& name, const std::string& signature) {
        const PatchSubject subject = PatchSubject::read(folder.path(name), {}, readFile).value();
        const Patch embed = [&](const Blob& blob, Sizing sizing) {
            return embedSignature(blob, modelOf(signature), sizing);
        };
        std::string written;
        const auto append = [&](std::string_view bytes) {
            written += bytes;
            return Result<void>();
        };
        return subject.blobs()
            .and_then([&](const auto& blobs) {
                return subject.patched(*blobs.front(), signature.empty() ? stripSignature : embed);
            })
            .and_then([&](const PatchedFile& file) { return file.writeTo(append); })
            .map([&] { return written; });
    }

    static QString refusal(const std::string& name, const std::string& content, const std::string& signature) {
        const Folder folder;
        folder.write(fileBehind(name), content);
        const Result<std::string> result = patched(folder, name, signature);
        return result ? "not refused" : qt(result.error());
    }

    static std::string numbersOf(const std::string& bytes, const char* pattern, const char* lineBreak,
                                 size_t size = 1) {
        std::string text;
        for (size_t at = 0; at < bytes.size(); at += size) {
            const uint32_t value = littleEndian(bytes.substr(at, size));
            text += at == 0 ? "" : at % (6 * size) == 0 ? lineBreak : ", ";
            text += formatArguments(pattern, fmt::make_format_args(value));
        }
        return text;
    }

    static QString membersOf(const std::string& blob) {
        QStringList members;
        const ShaderPtr shader = shaderOf(blob);
        for (const Resource& resource : shader->resources)
            for (const BufferMember& member : resource.members)
                members << qt(formatted("{}.{} {}+{}", resource.name, member.name, member.offset, member.bytes));
        return members.join(", ");
    }

private slots:
    void findsEveryContainerAmongNoise() {
        const Folder folder;
        forSeeds(12, [&](Dice& dice) {
            const std::string small = shaderWith("CBV(b0)");
            const std::string large = writeContainer(std::array{PartContent{"PRIV", std::string(270'000, 'D')}});
            std::string pack;
            Found planted;
            for (int count = 0; count < 4; ++count) {
                // Near the edge of the scanner's window.
                pack +=
                    std::string(dice.oneIn(2) ? 0 : (256 << 10) - dice.below(4200), ' ') + noise(dice, dice.below(80));
                pack += planted[pack.size()] = dice.oneIn(6) ? large : small;
            }
            QVERIFY(scanned(pack) == planted);
            Found onDisk;
            const std::string path = folder.write("pack", pack);
            QVERIFY(scanFile(
                path, [&](uint64_t offset, std::string_view bytes) { return onDisk.emplace(offset, bytes).second; }));
            QVERIFY(onDisk == planted);
            for (const auto& [offset, bytes] : planted)
                QVERIFY(readContainerAt({path, offset}) == bytes);
        });
    }

    void damageInOneHidesNoOther() {
        const std::string first = shaderWith("CBV(b0)");
        const std::string second = writeSignatureContainer(modelOf("UAV(u1)"));
        for (size_t at = containerMagic.size(); at < first.size(); ++at) {
            std::string flipped = first;
            flipped[at] = static_cast<char>(static_cast<uint8_t>(flipped[at]) ^ 0x41);
            Found found = scanned(joined({"pad", flipped, second}, ""));
            QVERIFY2(found.size() == 2 && found[3 + first.size()] == second, qPrintable(QString::number(at)));
            QVERIFY(scanned(joined({"pad", first.substr(0, at), second, first}, ""))[3 + at] == second);
        }
        const Analysis analysis = analyseAs("pack", "pad" + first.substr(0, 100) + second);
        VERIFY_CONTAINS(verdicts(analysis.diagnostics), "error damaged-blob");
        QVERIFY(analysis.find("0x67")->wellFormed);
    }

    void aContainerInsideASignedOneIsItsData() {
        const std::string inner = writeSignatureContainer({});
        const std::string outer = writeContainer(std::array{PartContent{"PRIV", inner}});
        QVERIFY(scanned("pad" + outer + inner) == (Found{{3, outer}, {3 + outer.size(), inner}}));
    }

    void headersThatClaimTheRestAreNotReadAgainAndAgain() {
        std::string header = shaderWith("CBV(b0)").substr(0, 64);
        header.replace(24, 4, std::string("\0\0\1\0", 4));
        std::string pack;
        for (int count = 0; count < 2000; ++count)
            pack += header;
        size_t total = 0;
        for (const auto& [offset, bytes] : scanned(pack))
            total += bytes.size();
        QCOMPARE(total, pack.size());
    }

    void aPackMayBeLargerThanAnyOtherFile() {
        const Folder folder;
        const std::string blob = shaderWith("CBV(b0)");
        const std::string path = folder.write("big", "");
        std::filesystem::resize_file(path, limits::fileBytes);
        QFile file(qt(path));
        QVERIFY(file.open(QIODevice::Append) && file.write(blob.data(), std::ssize(blob)) > 0 && file.flush());
        const Analysis one = analyseFile(path + "(0x4000000)").value();
        QCOMPARE(one.blobs.front().bytes->content(), blob);
        QCOMPARE(one.filesRead(), std::vector{path});
        VERIFY_CONTAINS(qt(analyseFile(path + "(16)").error()), "no container starts at 0x10");

        int reports = 0;
        const auto visit = [](uint64_t, std::string_view) -> bool { qFatal("the scan went on"); };
        QVERIFY(scanFile(path, visit, [&](uint64_t done, uint64_t total) { return done < total && ++reports < 3; }));
        QCOMPARE(reports, 3);
    }

    void unknownBytesAreNoBarePart() {
        const std::string part = writeRts0(modelOf("CBV(b0)"));
        for (const std::string& bytes : {std::string("\1", 1) + std::string(23, '\0'), std::string(64, '\0'),
                                         part + "trailing", std::string("\x10\0\0\0some other data", 19)})
            QCOMPARE(verdicts(analyseAs("a.bin", bytes).problems()), "error unknown-format 0x0");
        QVERIFY(analyseAs("a.rts0", std::string("\1", 1) + std::string(23, '\0')).blobs.empty());
        QCOMPARE(verdicts(analyseAs("a.rts0", part + "trailing").problems()), "");
        forSeeds(300, [](Dice& dice) {
            std::string bytes;
            appendU32(bytes, 1 + dice.below(3));
            for (size_t count = 6 + dice.below(30); count > 0; --count)
                appendU32(bytes, dice.oneIn(2) ? 0 : dice.below(23));
            QVERIFY(analyseAs("a.bin", bytes).blobs.empty());
        });
    }

    void spelledBytes_data() {
        QTest::addColumn<QString>("text");
        const std::string blob = shaderWith("CBV(b0)") + "tail";
        const QByteArray bytes = QByteArray::fromStdString(blob);
        const auto row = [](const char* name, const std::string& text) { QTest::newRow(name) << qt(text); };
        row("our copy", toHex(blob, " "));
        row("one run", "0x" + toHex(blob));
        row("dashes", bytes.toHex('-').toUpper().toStdString());
        row("escapes", "\"\\x" + toHex(blob, "\\x") + '"');
        row("braces", "{ // bytes\r\n" + numbersOf(blob, "{:#x}", ",\r\n") + " };");
        row("JSON", '[' + numbersOf(blob, "{}", ",\n") + ']');
        row("DWORDs", numbersOf(blob, "{:#010x}u", ",\n", 4));
        row("hexdump -C", dump(blob, 16, 1, "{:08x}  {:48} |{}|\n") + formatted("{:08x}\n", blob.size()));
        row("hexdump", dump(blob, 16, 2, "{:07x} {}\n"));
        row("xxd -g1", dump(blob, 16, 1, "{:08x}: {:48} {}\n"));
        row("od", dump(blob, 16, 1, "{:07o} {}\n") + formatted("{:07o}\n", blob.size()));
        row("Visual Studio", dump(blob, 23, 1, "0x000001D8A2F4{:04X}  {:69} {}\r\n"));
        row("010 Editor", dump(blob, 16, 1, "{:04X}h: {:48} {}\r\n"));
        row("from a web page", dump(blob, 16, 1, "{:08x} \xc2\xa0{} \xc2\xa0|{}|\n"));
        row("JSON string", '"' + bytes.toBase64().insert(76, "\\r\\n").replace('/', "\\/").toStdString() + "\",\n");
        row("wide rows", dump(blob, 64, 1, "{:06x} {}\n"));
        row("WinDbg dc", "0:000> dc @rdx\n" + dump(blob, 16, 4, "000001d8`a2f4{:04x}  {:35}  {}\n") + "0:000> ");
        row("Base64", bytes.toBase64().insert(76, "\r\n").toStdString());
        row("data URI", "data:;base64," + bytes.toBase64(QByteArray::Base64UrlEncoding).toStdString());
        row("certutil",
            "-----BEGIN CERTIFICATE-----\n" + bytes.toBase64().toStdString() + "\n-----END CERTIFICATE-----\n");
    }

    void spelledBytes() {
        QFETCH(const QString, text);
        for (const Encoding encoding : {Encoding::Utf8, Encoding::Utf16Little}) {
            const Result<Input> input = makeInput("a.txt", encodeText(text.toStdString(), encoding).value());
            QVERIFY2(input, input.error().c_str());
            QCOMPARE(toHex(input->file->content()), toHex(shaderWith("CBV(b0)") + "tail"));
        }
    }

    void dumpsOfTheRealTools() {
        const Folder folder;
        const std::string pack = std::string(70, '\0') + shaderWith("CBV(b0)") + 'x';
        for (const QString options : {"-to2", "-tx1", "-Ax -tx1z", "-Ad -tu1", "-tx8", "-An -v -tu1"}) {
            const Run run = runProgram("od", options.split(' '), folder.path(), QByteArray::fromStdString(pack));
            QCOMPARE(toHex(readSpelledBytes(run.out.toStdString()).value_or(SpelledBytes{}).bytes), toHex(pack));
        }
    }

    void brokenSpellingNamesItsLine() {
        const std::string blob = shaderWith("CBV(b0)");
        for (const int lost : {1, 2, 7}) {
            QStringList lines = qt(dump(blob, 16, 1, "{:08x}: {:48} {}\n")).split('\n');
            lines.removeAt(lost);
            VERIFY_CONTAINS(qt(makeInput("a", lines.join('\n').toStdString()).error()),
                            QString("line %1 has").arg(lost));
        }
        VERIFY_CONTAINS(qt(makeInput("a", toHex(blob, " ") + "\n4g").error()), "line 2 has '4g'");
        VERIFY_CONTAINS(qt(makeInput("a", toHex(blob.substr(0, 48), " ") + "\n*\n00").error()), "dump with -v");
        VERIFY_CONTAINS(qt(makeInput("a", "0000 44 58 42 43\n*\nfffffff0\n").error()), "limit of 64 MiB");
    }

    void readingAShaderKeepsTheReasonForBrokenSpelling() {
        const Folder folder;
        const std::string path = folder.write("a.txt", toHex(shaderWith("CBV(b0)"), " ") + "\n4g");
        for (const std::string& name : {path, path + "(main)"})
            VERIFY_CONTAINS(qt(requireShaders(readShaderFile(name).value()).error()), "line 2 has '4g'");
    }

    void otherTextStaysText() {
        const std::string comment = "/*\n" + dump(shaderWith("CBV(b0)"), 16, 1, "{:08x}: {}\n") + "*/\n";
        std::string code;
        for (int line = 0; line < 20; ++line)
            code += "int a;\n";
        for (const auto& [name, text] : {std::pair<const char*, std::string>("a", "CBV"),
                                         {"a", ""},
                                         {"a", "// 44 58 42 43"},
                                         {"a.inc", numbersOf(code, "{}", ",\n")},
                                         {"a.cpp", comment + code}})
            QVERIFY2(makeInput(name, text).value().kind != InputKind::Binary, text.c_str());
    }

    void everyCopiedSignaturePastesBack() {
        forSeeds(60, [](Dice& dice) {
            const Signature signature = randomSignature(dice, true);
            for (const std::string& bytes : {writeRts0(signature), writeSignatureContainer(signature)})
                QCOMPARE(writeRts0(analyseAs("pasted", toHex(bytes, " ")).signatures.at(0).model()),
                         writeRts0(signature));
        });
    }

    void aPackKeepsEveryOtherByte() {
        const Folder folder;
        const std::string table = "CBV(b0), DescriptorTable(SRV(t0))";
        const std::string blob = shaderWith(table);
        for (const std::string& head : {std::string("index"), std::string()}) {
            const std::string tail = head.empty() ? "index" : dxcBlob("ray-query");
            const std::string pack = joined({head, blob, tail}, "");
            const std::string name = PackAddress{"pack", head.size()}.name();
            // The last two leave too little over for a part of its own.
            for (const std::string smaller :
                 {"", "CBV(b0)", "CBV(b0), CBV(b1), RootFlags(DENY_HULL_SHADER_ROOT_ACCESS)",
                  "// rootsig: version=1.0\nCBV(b0), DescriptorTable(SRV(t0))"}) {
                folder.write("pack", pack);
                const std::string result = patched(folder, name, smaller).value();
                QVERIFY(result.size() == pack.size() && result.starts_with(head) && result.ends_with(tail));
                folder.write("pack", result);
                const Analysis after = analyseFile(folder.path(name)).value();
                QCOMPARE(after.blobs.front().container->size, blob.size());
                QCOMPARE(after.blobs.front().container->digest, DigestState::Valid);
                QCOMPARE(after.signatures.empty() ? "" : writeRts0(after.signatures.front().model()),
                         smaller.empty() ? "" : writeRts0(modelOf(smaller)));
                QVERIFY(patched(folder, name, table) == pack);
            }
            VERIFY_CONTAINS(refusal(name, pack, table + ", UAV(u0)"), "would grow by 24 bytes");
        }
    }

    void whatCannotKeepItsFormIsRefused() {
        const std::string blob = shaderWith("CBV(b0)");
        VERIFY_CONTAINS(refusal("a.txt", toHex(blob, " "), ""), "spells its bytes as text");
        VERIFY_CONTAINS(refusal("a.zip", "PK\x03\x04" + blob, ""), "checksums");
        VERIFY_CONTAINS(refusal("a.exe", "MZ" + blob + "PK\5\6" + std::string(18, '\0'), ""), "checksums");
        VERIFY_CONTAINS(refusal("a(3)", "pad" + blob.substr(0, blob.size() - 4) + blob, ""), "but the container ends");
        VERIFY_CONTAINS(refusal("a(4)", "pad" + blob, ""), "no array or container named '0x4'");
        const std::string program = partOf(blob, "SHEX");
        const std::string part = partOf(blob, "RTS0");
        const PartContent parts[]{{"SHEX", program}, {"RTS0", part}, {"PRIV", "mine"}};
        VERIFY_CONTAINS(refusal("a", "pad" + writeContainer(parts), ""), "its private data");

        const std::string numbers = numbersOf(blob, "{}", ",\n");
        VERIFY_CONTAINS(refusal("a.h", "char a[] = {68,  88," + numbersOf(blob.substr(2), "{}", " ") + "};", ""),
                        "cannot be kept");
        VERIFY_CONTAINS(refusal("a.h", "char a[SIZE] = {" + numbers + "};", ""), "cannot be renewed");
        VERIFY_CONTAINS(refusal("a.h", formatted("char a[] = {{{}}};\n#define SIZE {}", numbers, blob.size()), ""),
                        "may state it");
        VERIFY_CONTAINS(refusal("a.h", "char a[] = {" + numbers + ", MORE};", ""), "cannot be read to its end");
        VERIFY_CONTAINS(refusal("a.h", "char a[] = {" + numbersOf(blob, "{}", ", // note\n") + "};", ""),
                        "drop the comments");
    }

    void aHeaderKeepsItsStyle() {
        const std::function<std::string(const std::string&)> styles[]{
            [](const std::string& bytes) { return writeCArray(bytes, "main"); },
            [](const std::string& bytes) {
                return "#if 0\r\n// \xe9 {\r\n#endif\r\nconst BYTE g_main[] =\r\n{\r\n    " +
                       numbersOf(bytes, "{:3}", ", \r\n    ") + "\r\n};\r\n";
            },
            [](const std::string& bytes) {
                return formatted("\xef\xbb\xbfuint32_t g_main[{}] = {{\n\t{},\n}};\nint g_mainSize = {:#x};",
                                 bytes.size() / 4, numbersOf(bytes, "0x{:08X}u", ",\n\t", 4), bytes.size());
            },
            [](const std::string& bytes) {
                const std::string other = shaderWith("CBV(b0), SRV(t0)");
                return encodeText(formatted("std::array<char, {}> g_main{{{}}}; char g_main2[{}] = {{{}}};",
                                            bytes.size(), numbersOf(bytes, "{}", ", "), other.size(),
                                            numbersOf(other, "{}", ", ")),
                                  Encoding::Utf16Little)
                    .value();
            }};
        const Folder folder;
        for (const auto& style : styles) {
            folder.write("a.h", style(shaderWith("CBV(b0), SRV(t0)")));
            for (const std::string signature : {"CBV(b0)", "CBV(b0), SRV(t1)", "CBV(b0), SRV(t0), StaticSampler(s0)"})
                QCOMPARE(toHex(patched(folder, "a.h(g_main)", signature).value()), toHex(style(shaderWith(signature))));
        }
    }

    void onlyWhatStatesTheLengthIsRenewed() {
        const std::string before = shaderWith("CBV(b0), SRV(t0)"), after = shaderWith("CBV(b0)");
        // An array that ends in a zero, with code around it.
        const auto header = [](const std::string& blob, const std::string& code) {
            const std::string numbers = numbersOf(blob + '\0', "{}", ", ");
            return formatted("char s[] = {{{}}};\n{}", numbers,
                             qt(code).replace('@', QString::number(blob.size())).toStdString());
        };
        const Folder folder;
        const std::string old = std::to_string(before.size());
        for (const std::string& code : std::vector<std::string>{
                 "int s_size = @;", "Shader t{\"s " + old + " //\", '\"', s, @};", "int sLen = sizeof(s) - 1;"}) {
            folder.write("a.h", header(before, code));
            QCOMPARE(qt(patched(folder, "a.h", "CBV(b0)").value_or("refused")), qt(header(after, code)));
        }
        const std::string other = "char t[] = {" + numbersOf(before, "{}", ", ") + "};";
        for (const std::string& code :
             std::vector<std::string>{"int slots = @;", "int s_len = 4 * 7;", other + "Shader all[]{{s, @}, {t, @}};",
                                      "int size = " + std::string(old).insert(1, "'") + ';'})
            VERIFY_CONTAINS(refusal("a.h(s)", header(before, code), "CBV(b0)"), "line 2 may state it");
    }

    void aGarbledHeaderIsPatchedRightOrRefused() {
        const Folder folder;
        const std::string blob = shaderWith("CBV(b0)");
        forSeeds(150, [&](Dice& dice) {
            folder.write("a.h", garbled(dice, writeCArray(blob, "a")) + writeCArray(blob, "b"));
            const Result<std::string> text = patched(folder, "a.h(g_b)", "CBV(b0), UAV(u0)");
            if (!text)
                return;
            const Analysis before = folder.analyse("a.h");
            const Analysis after = analyseAs("a.h", *text);
            QCOMPARE(after.blobs.size(), before.blobs.size());
            QVERIFY(after.blobs.back().bytes->content() == shaderWith("CBV(b0), UAV(u0)"));
            QVERIFY(after.blobs.size() == 1 || after.blobs[0].bytes->content() == before.blobs[0].bytes->content());
        });
    }

    void blobsKnowTheirMembersHashAndDebugName() {
        QCOMPARE(membersOf(dxcBlob("scene")), "Draw.direction 0+12, Draw.offset 16+8, Camera.viewProjection 0+64");
        QCOMPARE(membersOf(dxcBlob("library")), "Material.tint 0+12");
        QCOMPARE(membersOf(FxcShader().constants("Draw", 0, 20).blob()), "Draw.Draw 0+20");
        const Blob blob = analyseAs("a.cso", dxcBlob("scene-debug")).blobs.front();
        const ShaderIdentity identity = identityOf(blob.bytes->content(), *blob.container);
        QCOMPARE(identity.hash, "1c58ba34faac45163c395a2af4d2cd51");
        QCOMPARE(identity.debugName, identity.hash + ".pdb");
    }

    void onlySoundSignaturesThatFitAreOffered() {
        SignaturesAtHand atHand;
        atHand.add(analyseAs("a.hlsli", "#define Wide \"CBV(b0), CBV(b1)\"\n#define Other \"CBV(b1)\"\n"
                                        "#define Broken \"CBV(b0), CBV(b0)\"\n#define Tight \"CBV(b0)\"\n"));
        atHand.add(analyseAs("pack", "pad" + shaderWith("CBV(b0)") + shaderWith("DescriptorTable(CBV(b0))")));
        QStringList titles;
        for (const SignatureAtHand* each : atHand.fitting(shaderOf(FxcShader().constants("Draw", 0, 16).blob())))
            titles << qt(each->title());
        QCOMPARE(titles.join(", "),
                 qt(formatted("pack({:#x}), a.hlsli (Tight), a.hlsli (Wide)", 3 + shaderWith("CBV(b0)").size())));
    }
};

QTEST_GUILESS_MAIN(PacksTest)
#include "packs_test.moc"
