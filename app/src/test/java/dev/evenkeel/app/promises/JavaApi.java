package dev.evenkeel.app.promises;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Describes what a module exports, in lines of which a compatible change alters none. */
final class JavaApi {
    private JavaApi() {}

    static Stream<String> of(String folder) {
        Path classes = Path.of("..", folder, "target", "classes");
        try (InputStream descriptor = Files.newInputStream(classes.resolve("module-info.class"));
                Stream<Path> files = Files.walk(classes)) {
            ModuleDescriptor module = ModuleDescriptor.read(descriptor);
            List<String> exported = module.exports().stream()
                    .filter(export -> !export.isQualified())
                    .map(ModuleDescriptor.Exports::source)
                    .toList();
            List<String> lines = new ArrayList<>();
            exported.forEach(name -> lines.add(name + " is exported by " + module.name()));
            module.requires().stream()
                    .filter(required -> required.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
                    .forEach(required -> lines.add(module.name() + " passes on " + required.name()));
            files.map(file -> classes.relativize(file).toString().replace(File.separatorChar, '.'))
                    .filter(name -> name.endsWith(".class") && !name.contains("-info"))
                    .map(name -> load(name.substring(0, name.length() - ".class".length())))
                    .filter(type -> exported.contains(type.getPackageName()) && isPublic(type))
                    .forEach(type -> describe(type).forEach(lines::add));
            return lines.stream().map(line -> line.replaceAll("dev\\.evenkeel\\.|java\\.lang\\.", ""));
        } catch (IOException unbuilt) {
            throw new UncheckedIOException(unbuilt);
        }
    }

    private static Stream<String> describe(Class<?> type) {
        List<String> facts = new ArrayList<>(List.of(
                "is " + type.toGenericString().replace(type.getName(), "_").replace("sealed ", "")));
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .forEach(parent -> facts.add("is a " + parent.getTypeName()));
        if (type.isInterface()) {
            // Users implement interfaces, so one more abstract method is a break.
            facts.add("needs "
                    + Stream.of(type.getMethods())
                            .filter(method -> Modifier.isAbstract(method.getModifiers()))
                            .map(Method::getName)
                            .sorted()
                            .toList());
        }
        Stream.<Member[]>of(type.getDeclaredFields(), type.getConstructors(), type.getDeclaredMethods())
                .flatMap(Stream::of)
                .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
                .forEach(member -> facts.add("has " + signature(member).replace(type.getName() + ".", "")));
        return facts.stream().map(fact -> type.getName() + " " + fact);
    }

    private static String signature(Member member) {
        String whole =
                member instanceof Field field ? field.toGenericString() : ((Executable) member).toGenericString();
        return whole.replaceAll("(public|final|synchronized|abstract|default) ", "");
    }

    private static boolean isPublic(Class<?> type) {
        return type == null || (Modifier.isPublic(type.getModifiers()) && isPublic(type.getDeclaringClass()));
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(name, false, JavaApi.class.getClassLoader());
        } catch (ClassNotFoundException stale) {
            throw new IllegalStateException(stale);
        }
    }
}
