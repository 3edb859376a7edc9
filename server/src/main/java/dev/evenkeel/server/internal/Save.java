package dev.evenkeel.server.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** A room's {@linkplain Room#toBytes state}, with what a server needs to open it again. docs/server.md has the format. */
@SuppressWarnings("ArrayRecordComponent") // Saves are never compared.
public record Save(String name, String game, boolean onDemand, byte[] state) {
    private static final int MAGIC = 0x454b524d;
    private static final int VERSION = 1;

    public byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(state.length + 256);
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(MAGIC);
        out.writeInt(VERSION);
        out.writeUTF(name);
        out.writeUTF(game);
        out.writeBoolean(onDemand);
        out.write(state);
        out.writeInt(0);
        byte[] encoded = bytes.toByteArray();
        ByteBuffer.wrap(encoded).putInt(encoded.length - Integer.BYTES, checksum(encoded));
        return encoded;
    }

    /** Throws an exception that says why, unless the bytes are a whole save. */
    public static Save decode(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        if (bytes.length < 3 * Integer.BYTES || in.readInt() != MAGIC) {
            throw new IOException("it is not a saved room");
        }
        if (ByteBuffer.wrap(bytes).getInt(bytes.length - Integer.BYTES) != checksum(bytes)) {
            throw new IOException("it is damaged, for its checksum does not match");
        }
        int version = in.readInt();
        if (version != VERSION) {
            throw new IOException("it has format version " + version + ", and this release reads " + VERSION);
        }
        return new Save(in.readUTF(), in.readUTF(), in.readBoolean(), in.readNBytes(in.available() - Integer.BYTES));
    }

    /** Of all but the last four bytes, which hold it. */
    private static int checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, bytes.length - Integer.BYTES);
        return (int) crc.getValue();
    }
}
