"""Prints the tracks and slices of a Perfetto trace, read by Google's protobuf."""

import sys

from google.protobuf import descriptor_pb2, message_factory

Field = descriptor_pb2.FieldDescriptorProto
NUMBER, TEXT = Field.TYPE_UINT64, Field.TYPE_STRING
MESSAGES = {
    "Track": [("uuid", 1, NUMBER), ("name", 2, TEXT), ("parent", 5, NUMBER)],
    "Event": [("type", 9, NUMBER), ("track", 11, NUMBER), ("name", 23, TEXT)],
    "Packet": [("time", 8, NUMBER), ("sequence", 10, NUMBER),
               ("event", 11, "Event"), ("track", 60, "Track")],
    "Trace": [("packets", 1, "Packet")],
}

schema = descriptor_pb2.FileDescriptorProto(name="trace.proto")
for message_name, fields in MESSAGES.items():
    message = schema.message_type.add(name=message_name)
    for name, number, kind in fields:
        field = message.field.add(name=name, number=number)
        field.label = Field.LABEL_REPEATED if name == "packets" else Field.LABEL_OPTIONAL
        if isinstance(kind, str):
            field.type, field.type_name = Field.TYPE_MESSAGE, "." + kind
        else:
            field.type = kind

with open(sys.argv[1], "rb") as file:
    trace = message_factory.GetMessages([schema])["Trace"].FromString(file.read())

tracks, begun = {}, {}
for packet in trace.packets:
    if packet.HasField("track"):
        assert packet.track.uuid not in tracks
        tracks[packet.track.uuid] = packet.track
        continue
    assert packet.sequence != 0
    track = tracks[packet.event.track]
    if packet.event.type == 1:
        assert track.uuid not in begun and packet.event.name == track.name
        begun[track.uuid] = packet.time
    else:
        assert packet.event.type == 2
        print(tracks[track.parent].name, track.name, begun.pop(track.uuid), packet.time, sep=" | ")
assert not begun
